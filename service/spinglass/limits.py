"""The limits on input. Past one, the input is refused: nothing is cut short."""

from spinglass.errors import LimitError

MAX_TEXT_CHARACTERS = 2_000_000
MAX_FILE_BYTES = 50_000_000


def check_text_length(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise LimitError(f"The text has {characters:,} characters; the limit is {MAX_TEXT_CHARACTERS:,}.")
