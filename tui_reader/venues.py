"""The one table of the conferences and journals that are known by name."""

from typing import NamedTuple


class Venue(NamedTuple):
    title: str
    site: str = ""  # its own host, if that runs the software that `sources.conferences` can read
    alias: str = ""  # another name, under which Paper Copilot files it
    can_be_fetched: bool = True

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def origin(self) -> str:
        return f"{self.site}, else Paper Copilot" if self.site else "Paper Copilot"


_WITHOUT_SITE = "AAAI ACL COLING COLM COLT CoRL EMNLP ICRA IJCAI IROS KDD NAACL RSS SIGGRAPH UAI WWW"
_ONLY_RECOGNISED = "BMVC EACL SIGIR WSDM CIKM MICCAI ICASSP Interspeech CHI TMLR JMLR TPAMI TACL IJCV arXiv CoRR"
VENUES = (
    Venue("NeurIPS", "neurips.cc", alias="nips"),
    Venue("ICLR", "iclr.cc"),
    Venue("ICML", "icml.cc"),
    Venue("CVPR", "cvpr.thecvf.com"),
    Venue("ECCV", "eccv.ecva.net"),
    Venue("ICCV", "iccv.thecvf.com"),
    Venue("WACV", "wacv.thecvf.com"),
    Venue("AISTATS", "virtual.aistats.org"),
    *map(Venue, _WITHOUT_SITE.split()),
    *(Venue(title, can_be_fetched=False) for title in _ONLY_RECOGNISED.split()),
)
BY_NAME = {name: venue for venue in VENUES for name in (venue.name, venue.alias) if name}
