"""The limits on input. Past one, the input is refused: nothing is cut short."""

from spinglass.errors import LimitError

MAX_TEXT_CHARACTERS = 2_000_000
MAX_FILE_BYTES = 50_000_000
MAX_REQUEST_BYTES = MAX_FILE_BYTES + 100_000  # a file, and the form around it
MAX_UNPACKED_BYTES = 200_000_000  # all the parts of a DOCX, pictures included
MAX_PDF_PAGES = 5_000
MAX_REDIRECTS = 5
MAX_REWRITE_CHARACTERS = 2_000
# A second reader leaves the figures past these unread, and its run says so.
MAX_IMAGES = 6
MAX_FIGURE_PAGES = 20
MAX_IMAGE_PIXELS = 40_000_000


def check_text_length(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise LimitError(f"The text has {characters:,} characters; the limit is {MAX_TEXT_CHARACTERS:,}.")


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"The file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
