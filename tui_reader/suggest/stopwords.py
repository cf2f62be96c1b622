"""Words that say nothing of a paper's subject, in any field."""

_GRAMMAR = """
    about above across after again against all almost along already also although always am among an and another any are
    around as at be because become becomes been before behind being below besides between beyond both but by can cannot
    could despite did do does doing done due during each eg either enough especially et etc even ever every for from
    further furthermore had has have having he hence her here his how however ie if in indeed instead into is it its
    itself just least less like many may me might more moreover most much must my namely neither nevertheless no nor not
    now of often on once one only onto or other others otherwise our ours out over own per rather same several shall she
    should since so some still such than that the their them themselves then there thereby therefore these they this
    those though three through throughout thus to together too toward towards two under unlike until up upon us versus
    very via vs was we well were what when where whereas whether which while who whom whose why will with within without
    would yet you your
    的 了 和 与 及 或 在 是 我 们 这 该 其 之 而 并 也 都 将 把 被 从 以 于
"""

_ACADEMIC = """
    able achieve achieved achieves achieving additionally address addresses aim aims al allow allowing allows approach
    approaches attracted available based better called capable challenge challenges challenging com commonly compared
    conduct consider considerable considerably consistently demonstrate demonstrated demonstrates demonstrating describe
    describes develop developed different directly dubbed easily effective effectively effectiveness enable enables
    enabling evaluate evaluated exhibit exhibits existing experiment experimental experiments extensive finally find
    findings focus focuses github given higher highly http https implement implemented important improve improved
    improves improving including indicate indicates introduce introduced introduces investigate largely larger lead
    leading leads leverage leverages leveraging mainly make makes method methods named need needs new novel obtain
    obtained offer offering offers outperform outperforming outperforms paper particular particularly possible present
    presented presents previous promising proposal propose proposed proposes provide provided provides real-world recent
    recently relevant remain remains require required requires requiring respectively result results reveal reveals show
    showing shown shows significant significantly simply smaller so-called specifically state-of-the-art
    state-of-the-arts studied studies study substantially suggest suggests superior termed typical typically use used
    uses using usually utilize utilizes various well-known widely work works www yield yields
"""

# Text taken from a PDF has "(cid:12)" for each glyph that could not be read.
STOPWORDS = frozenset([*_GRAMMAR.split(), *_ACADEMIC.split(), "cid"])
