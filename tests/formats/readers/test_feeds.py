"""Atom, RSS and arXiv's daily e-mail."""

import pytest

from tests.formats.readers.samples import IDS, TITLES, assert_whole, column, filled, listing, refusal, titles
from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers.limits import EmptyFeedError
from tui_reader.paper import Skipped

ENTRIES = filled(
    "<entry><id>{U}v2</id><title>{T}</title><summary>{B}</summary><author><name>{A}</name></author>"
    '<arxiv:primary_category term="cs.LG"/><published>2024-01-15T00:00:00Z</published></entry>\n'
)
ITEMS = filled(
    "<item><title>{T}</title><link>{U}</link><dc:creator>{A}</dc:creator>"
    "<description><![CDATA[arXiv:{I}v1 Announce Type: new\nAbstract: {B}]]></description></item>\n"
)
MAIL = filled("-" * 78 + "\n\\\\\narXiv:{I}\n\nTitle: {T}\nAuthors: {A}\n\\\\\n  {B}\n\\\\ ( {U} ,  10kb)\n")


def feed(body):
    return f'<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom">\n{body}</feed>'


@pytest.mark.parametrize(
    "text",
    [
        feed(ENTRIES),
        "Asking arXiv...\n" + feed(ENTRIES),
        f'<rss version="2.0"><channel><title>cs.LG</title>\n{ITEMS}</channel></rss>',
        "Subject: cs daily\n\n" + MAIL,
        MAIL.replace(" with ", "\n  with ", 1).replace("so they", "so\nthey"),
    ],
    ids=["atom", "banner", "rss", "mail", "wrapped mail"],
)
def test_feeds(text):
    assert_whole(text)
    assert column(text, "arxiv") == IDS


def test_arxivs_date_comment_and_code():
    comment = "9 pages. Code: https://github.com/example/moss"
    extra = f"<updated>2025-02-03T00:00:00Z</updated><arxiv:comment>{comment}</arxiv:comment></entry>"
    record = listing(feed(ENTRIES.replace("</entry>", extra))).records[0]
    assert (record.published, record.comment, record.code) == ("2024-01-15", comment, comment[15:])


def test_a_journals_item():
    extra = (
        "<pubDate>Fri, 03 May 2024 00:00:00 -0400</pubDate><prism:publicationName>Stones</prism:publicationName>"
        "<prism:volume>7</prism:volume><prism:number>2</prism:number><comments>https://example.org/c</comments></item>"
    )
    record = listing(f"<rss >{ITEMS.replace('</item>', extra)}</rss>").records[0]
    assert (record.published, record.venue, record.type) == ("2024-05-03", "Stones", "article")
    assert (record.volume, record.issue, record.comment) == ("7", "2", "")


@pytest.mark.parametrize(("text", "is_whole"), [(feed(""), True), (feed("").removesuffix("</feed>"), False)])
def test_only_a_whole_feed_is_empty(text, is_whole):
    with pytest.raises(PaperTuiError) as error:
        listing(text)
    assert isinstance(error.value.__cause__, EmptyFeedError) == is_whole


def test_a_replacement_in_the_mail_has_no_abstract():
    text = MAIL + "\\\\\narXiv:2301.00009\nreplaced with revised version\n\nTitle: Moss\n\\\\ ( link , 1kb)\n"
    last = listing(text).records[-1]
    assert (last.title, last.abstract, last.arxiv) == ("Moss", "", "2301.00009")


def test_a_damaged_entry_costs_that_entry_alone():
    found = listing(feed(ENTRIES.replace("</title>", "", 1)))
    assert [record.title for record in found.records] == TITLES[1:]
    assert found.skipped == (Skipped("record 1", "damaged or cut-off XML"),)


def test_a_bare_ampersand_is_text():
    assert titles(feed("<entry><title>R&D &amp; more</title><summary>We do.</summary></entry>"), format="atom") == [
        "R&D & more"
    ]


def test_further_results_are_noticed():
    (notice,) = listing(feed("<opensearch:totalResults>4000</opensearch:totalResults>" + ENTRIES)).notices
    assert "3 of the query's 4,000" in notice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (feed(""), "no entries"),
        (feed("<entry><id>http://arxiv.org/api/errors#x</id><summary>bad id</summary></entry>"), "error: bad id"),
        ('<!DOCTYPE feed [<!ENTITY a "b">]>\n' + feed(ENTRIES), "XML entities"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)
