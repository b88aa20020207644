"""The result of analysing one text, and its JSON."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, to_builtins

from spinglass.claims.examine import Claim
from spinglass.errors import UsageError
from spinglass.model import Document, Finding, Genre, Notice, Quote
from spinglass.offsets import convert_to_utf16
from spinglass.scores.bias import BiasScore
from spinglass.scores.density import BsScore, aggregate, ranked_score
from spinglass.scores.leaning import Leaning
from spinglass.scores.share import Share
from spinglass.version import __version__

if TYPE_CHECKING:
    from spinglass.runs import Run

Offsets = Literal["codepoint", "utf16"]


class Analysis(Struct, frozen=True, kw_only=True):
    pack_version: str
    pack_hash: str
    domains: tuple[str, ...]
    disabled_rules: tuple[str, ...]
    document: Document
    language: str | None
    words: int
    genre: Genre
    genre_reason: str
    findings: tuple[Finding, ...]
    quotes: tuple[Quote, ...]
    notices: tuple[Notice, ...]
    # These are None, and a notice says why, for a text that could not be judged.
    bs_score: BsScore | None = None
    bias_score: BiasScore | None = None
    leaning: Leaning | None = None
    share: Share | None = None
    summary: str | None = None
    claim: Claim | None = None  # only for the genre `claim`
    runs: "tuple[Run, ...]" = ()  # the second readers'; everything above is the rules' alone

    @property
    def ranked_score(self) -> float | None:
        """The mean of every run's BS Score and their aggregate."""
        tracks = [each.full for each in (self.bs_score, *(run.bs_score for run in self.runs)) if each]
        scores = [track.score for track in tracks if track.score is not None]
        if len(scores) < 2:
            return next(iter(scores), None)
        return ranked_score(scores, aggregate(tracks) or 0.0)

    def to_dict(self, offsets: Offsets = "codepoint") -> dict[str, Any]:
        if offsets not in ("codepoint", "utf16"):
            raise UsageError(f"Unknown offsets {offsets!r}. Use 'codepoint' or 'utf16'.")
        document = self.document
        result = {
            "pack": {"version": self.pack_version, "hash": self.pack_hash},
            "settings": {
                "engine": __version__,
                "domains": list(self.domains),
                "disabled_rules": list(self.disabled_rules),
                "offsets": offsets,
            },
            "document": {
                "id": document.id,
                "kind": document.kind,
                "text": document.text,
                "title": document.title,
                "authors": list(document.authors),
                "publication": document.publication,
                "published": document.published,
                "url": document.url,
                "language": self.language,
                "words": self.words,
                "genre": self.genre,
                "genre_reason": self.genre_reason,
                "blocks": _plain(document.blocks),
            },
            "findings": _plain(self.findings),
            "tiers": {str(tier): sum(f.tier == tier for f in self.findings) for tier in (1, 2, 3)},
            "quotes": _plain(self.quotes),
            "bs_score": _plain(self.bs_score),
            "bias_score": _plain(self.bias_score),
            "leaning": _plain(self.leaning),
            "share": _plain(self.share),
            "summary": self.summary,
            "runs": _plain(self.runs),
            "ranked_score": self.ranked_score,
            "claim": _plain(self.claim),
            "notices": _plain(self.notices),
        }
        if offsets == "utf16":
            convert_to_utf16(result, document.text)
        return result


def _plain(value: Any) -> Any:
    """The value as JSON would give it back: lists where it has tuples."""
    return _listed(to_builtins(value))


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _listed(v) if isinstance(v, dict | list | tuple) else v for k, v in value.items()}
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value
