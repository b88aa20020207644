"""Turns bytes into text, in whichever ordinary encoding they were saved."""

import codecs
import re

# The longer marks come first: UTF-32's begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Mac Roman's apostrophe and quotation marks, which as Windows-1252 would be capitals inside words.
_MAC_PUNCTUATION = re.compile(rb"[a-z]\xd5[a-z ]|\xd2[A-Za-z][^\xd2\xd3\n]*[a-z.,!?]\xd3")
# Western text has few runs of bytes above ASCII; other scripts are mostly such runs.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4,}")
_OTHER_SCRIPT_SHARE = 0.2

STRAY_BYTES = "spinglass-stray-bytes"  # the name of the error handler below


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 in a mostly ASCII file is nearly always Windows-1252, however late it comes."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, _as_windows_1252)


def encoding_of(head: bytes, declared: str | None = None) -> str:
    """The encoding to read a file in, from its first bytes and what its header or markup declares."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    if not head.isascii() and _is_utf8(head):
        return "utf-8"  # whatever is declared: a page is often saved again without its markup being changed
    if declared and (known := _legacy_codec(declared)):
        return known
    if _MAC_PUNCTUATION.search(head) and not re.search(rb"[\x91-\x94]", head):
        return "mac-roman"
    if sum(map(len, _OTHER_SCRIPT.findall(head))) > _OTHER_SCRIPT_SHARE * len(head):
        from charset_normalizer import from_bytes

        if best := from_bytes(head).best():
            return best.encoding
    return "utf-8"


def decode(data: bytes, encoding: str) -> str:
    """The text, with its line ends as they were."""
    return data.decode(encoding, STRAY_BYTES)


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return False
    return True


def _legacy_codec(label: str) -> str | None:
    """Python's name for a declared encoding, unless reading as UTF-8 with stray bytes does as well."""
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return None
    legacy = re.match(r"cp\d|iso|koi8|mac-|euc|gb|big5|shift_jis|tis", name)
    return name if legacy and name not in ("iso8859-1", "cp1252") else None
