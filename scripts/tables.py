"""What the scripts share: reading their data, fitting a logistic model, and writing a table."""

import json
import lzma
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from tui_reader.text import learnt

PAPER_COPILOT = "conference papers in Paper Copilot's public lists: https://github.com/papercopilot/paperlists"
RESERVED = 10_000  # the papers at the start of the file, which nothing is learnt from


def records(path: Path) -> list[dict[str, Any]]:
    """From JSON Lines, plain or xz."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def fit(examples: Sequence[tuple[Mapping[str, int], bool]], *, freedom: float, rarest: int = 1) -> dict[str, int]:
    """Weights in hundredths. `freedom` is scikit-learn's C; a feature of fewer than `rarest` examples is left out."""
    seen = Counter(feature for features, _ in examples for feature in features)
    columns = DictVectorizer().fit([{feature: 1 for feature, count in seen.items() if count >= rarest}])
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=500)
    model.fit(columns.transform(features for features, _ in examples), [label for _, label in examples])
    return {
        feature: round(100 * weight) for feature, weight in zip(columns.feature_names_, model.coef_[0], strict=True)
    }


def difference(these: Iterable[str], those: Iterable[str]) -> Counter[str]:
    counts = Counter(these)
    counts.subtract(those)
    return counts


def write(name: str, source: str, rows: Iterable[Sequence[object]]) -> None:
    lines = [f"# {line}" for line in source.splitlines()] + sorted("\t".join(map(str, row)) for row in rows)
    (learnt.FOLDER / f"{name}.tsv").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    learnt.table.cache_clear()
    learnt.weights.cache_clear()
