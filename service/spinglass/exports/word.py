"""A Word file with its findings as comments."""

from spinglass.analysis import Analysis
from spinglass.pack.pack import Pack
from spinglass.readers.docx_comments import Comment, add_comments


def with_comments(data: bytes, analysis: Analysis, pack: Pack, *, mild: bool = False) -> bytes:
    """`analysis` must be of that same file."""
    comments = []
    for finding in analysis.findings:
        if mild or finding.shown:
            rule = pack.rules[finding.rule]
            lines = [
                f"{rule.name} ({finding.rule}, {finding.severity}). {rule.guide.what}",
                f"Ask: {rule.guide.ask}",
                f"Fine when: {rule.guide.fine_when}",
                f"Plainer: {finding.plain or rule.guide.plainer}",
            ]
            comments.append(Comment(finding.start, finding.end, "\n".join(lines)))
    return add_comments(data, comments)
