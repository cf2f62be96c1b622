"""The scripts of Chinese, Japanese and Korean, as ranges for a regular expression's brackets."""

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA, _HANGUL = "\u3040-\u30ff", "\uac00-\ud7af"
_PUNCTUATION = "\u3000-\u303f\uff00-\uffef"  # with the full-width forms

CJK = _KANA + HAN + _HANGUL  # its first character is its lowest
UNSPACED = _KANA + HAN  # Korean has spaces between its words
UNSPACED_TEXT = UNSPACED + _PUNCTUATION
