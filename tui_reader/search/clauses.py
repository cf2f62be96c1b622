"""The index's fields, and the small tantivy queries on them from which a search is built."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from tantivy import FieldType, Occur, Query, Schema, SchemaBuilder

TEXT_FIELDS = ("title", "author", "venue", "type", "status")


@cache
def schema() -> Schema:
    builder = SchemaBuilder().add_integer_field("number", indexed=True, fast=True)
    for name in ("year", "published"):
        builder.add_integer_field(name, fast=True)
    for name in ("all", *TEXT_FIELDS):
        builder.add_text_field(name, tokenizer_name="whitespace")  # `fold` has done the rest
    for name in ("has", "slot", "signed", "acronym", "spelt_out"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    return builder.build()


def among(numbers: Collection[int]) -> Query:
    return flat(Query.term_set_query(schema(), "number", list(numbers)))


def between(field: str, first: int, last: int) -> Query:
    return flat(Query.range_query(schema(), field, FieldType.Integer, first, last))


def one_of(field: str, tokens: Iterable[str]) -> Query:
    return flat(Query.term_set_query(schema(), field, list(tokens)))


def beginning(field: str, start: str) -> Query:
    """The words that begin so. A regular expression for them takes 0.8 ms and 80 kB to compile; this, next to none."""
    return Query.fuzzy_term_query(schema(), field, start, distance=0, prefix=True)


def bm25(field: str, words: Iterable[str]) -> Query:
    """Scores a paper by the best of these words."""
    return best_of([Query.term_query(schema(), field, word, "freq") for word in sorted(words)])


def phrase(field: str, before: Sequence[str], endings: Iterable[str]) -> Query:
    if not before:
        return bm25(field, endings)
    return best_of([Query.phrase_query(schema(), field, [*before, ending]) for ending in sorted(endings)])


def patterns(field: str, words: Sequence[str]) -> Query:
    """A phrase of regular expressions."""
    return Query.regex_phrase_query(schema(), field, list(words))


def flat(query: Query, score: float = 0.0) -> Query:
    return Query.const_score_query(query, score)


def without(query: Query) -> Query:
    return Query.boolean_query([(Occur.Must, flat(Query.all_query())), (Occur.MustNot, query)])


def best_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(list(queries))


def any_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Should, query) for query in queries])


def all_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Must, query) for query in queries])
