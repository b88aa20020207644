"""The shape of an analysis's JSON, and the way back from it to an `Analysis`."""

from typing import Literal

import msgspec
from msgspec import Struct

from spinglass.analysis import Analysis, Offsets
from spinglass.claims.examine import Claim
from spinglass.errors import UsageError
from spinglass.limits import check_text_length
from spinglass.model import Block, Document, Finding, Genre, Notice, Quote
from spinglass.offsets import convert_from_utf16
from spinglass.runs import Run
from spinglass.scores.bias import BiasScore
from spinglass.scores.density import BsScore
from spinglass.scores.leaning import Leaning
from spinglass.scores.share import Share


class PackJson(Struct, frozen=True):
    version: str
    hash: str


class SettingsJson(Struct, frozen=True):
    engine: str
    domains: tuple[str, ...]
    disabled_rules: tuple[str, ...]
    offsets: Offsets


class DocumentJson(Struct, frozen=True):
    id: str | int | None
    kind: Literal["article", "video"]
    text: str
    title: str | None
    authors: tuple[str, ...]
    publication: str | None
    published: str | None
    url: str | None
    language: str | None
    words: int
    genre: Genre
    genre_reason: str
    blocks: tuple[Block, ...]


class AnalysisJson(Struct, frozen=True, kw_only=True):
    """The analysis of one text. Offsets are half-open, in the unit that `settings.offsets` names."""

    pack: PackJson
    settings: SettingsJson
    document: DocumentJson
    findings: tuple[Finding, ...]
    tiers: dict[str, int]
    quotes: tuple[Quote, ...]
    bs_score: BsScore | None
    bias_score: BiasScore | None
    leaning: Leaning | None
    share: Share | None
    summary: str | None
    claim: Claim | None = None
    runs: tuple[Run, ...] = ()
    ranked_score: float | None = None
    notices: tuple[Notice, ...]

    def restore(self) -> Analysis:
        """Raises `UsageError` where the offsets do not fit the text."""
        check_text_length(len(self.document.text))
        given = self._in_code_points()
        given._check_offsets()
        about = given.document
        return Analysis(
            pack_version=given.pack.version,
            pack_hash=given.pack.hash,
            domains=given.settings.domains,
            disabled_rules=given.settings.disabled_rules,
            document=Document(
                about.text,
                about.blocks,
                id=about.id,
                title=about.title,
                authors=about.authors,
                publication=about.publication,
                published=about.published,
                url=about.url,
                kind=about.kind,
            ),
            language=about.language,
            words=about.words,
            genre=about.genre,
            genre_reason=about.genre_reason,
            findings=given.findings,
            quotes=given.quotes,
            notices=given.notices,
            bs_score=given.bs_score,
            bias_score=given.bias_score,
            leaning=given.leaning,
            share=given.share,
            summary=given.summary,
            claim=given.claim,
            runs=given.runs,
        )

    def _in_code_points(self) -> "AnalysisJson":
        if self.settings.offsets == "codepoint" or self.document.text.isascii():
            return self
        tree = msgspec.json.decode(msgspec.json.encode(self))
        convert_from_utf16(tree, self.document.text)
        return msgspec.convert(tree, AnalysisJson)

    def _check_offsets(self) -> None:
        text = self.document.text
        marks = [finding for run in self.runs for finding in run.findings if finding.figure is None]
        for finding in (*self.findings, *marks):
            if (
                not 0 <= finding.start < finding.end <= len(text)
                or text[finding.start : finding.end] != finding.text
            ):
                raise UsageError(f"The finding at {finding.start} does not match the text there.")
        for name, spans in (("blocks", self.document.blocks), ("quotes", self.quotes)):
            edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
            if edges != sorted(edges):
                raise UsageError(f"The {name} overlap, are out of order, or lie outside the text.")
