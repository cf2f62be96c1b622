"""Keeping the numerical libraries to one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped, unused-ignore]

# Finding the libraries takes milliseconds.
_controller = cache(ThreadpoolController)


@contextmanager
def one_thread() -> Iterator[None]:
    """Applies to the libraries that are loaded at the first use, as numpy is.

    The dense products here are small, so more threads mostly spin, on cores that the screen needs. And the order in
    which threads add up their sums could change a ranking or a topic from one run to the next.
    """
    with _controller().limit(limits=1):
        yield
