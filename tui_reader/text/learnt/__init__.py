"""The tables that scripts/ learns from public data. Each file starts with its source."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, str]:
    lines = (FOLDER / f"{name}.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("# "))


@cache
def weights(model: str) -> dict[str, int]:
    """In hundredths, since whole numbers add up to the same sum in any order."""
    return {feature: int(weight) for feature, weight in table(model).items()}


def score(model: str, features: Iterable[str]) -> float:
    """A logistic model's log-odds."""
    return sum(map(weights(model).get, features, repeat(0))) / 100


def chance(model: str, features: Iterable[str]) -> float:
    return 1 / (1 + exp(-score(model, features)))
