"""A count of the texts done, on standard error, for work that turns out to be long."""

import sys
import time

import click

_TERMINAL_SECONDS = 0.5
_LOG_SECONDS = 10.0


class Progress:
    """There is no total: counting the inputs first would mean reading them twice."""

    def __init__(self, done: int = 0, failed: int = 0) -> None:
        self.done, self.failed, self._earlier = done, failed, done
        self._live = sys.stderr.isatty()
        self._started = self._last = time.monotonic()
        self._shown = self._on_screen = False

    def advance(self, *, failed: bool) -> None:
        self.done += 1
        self.failed += failed
        if time.monotonic() - self._last >= (_TERMINAL_SECONDS if self._live else _LOG_SECONDS):
            self._last = time.monotonic()
            if self.done > 1:
                self.clear()
                click.echo(self._line(), err=True, nl=not self._live)
                self._shown, self._on_screen = True, self._live

    def clear(self) -> None:
        """Make way for other output."""
        if self._on_screen:
            click.echo("\r\x1b[K", err=True, nl=False)
            self._on_screen = False

    def finish(self) -> None:
        self.clear()
        if self._shown or self._earlier or (self.failed and self.done > 1):
            click.echo(self._line(), err=True)

    def _line(self) -> str:
        rate = (self.done - self._earlier) / max(time.monotonic() - self._started, 1e-3)
        return f"{self.done:,} texts done, {self.failed:,} failed ({rate:,.0f} a second)"
