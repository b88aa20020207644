"""What the drivers of both browsers can do."""

import os
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")

WINDOW = (1200, 860)
# Generous, because a loaded machine is slow and a wait ends as soon as its condition holds.
PATIENCE_SECONDS = 30


class PopupClosedError(Exception):
    """The popup went before a script in it could answer."""


def wait_for(condition: Callable[[], T | None], what: str = "", seconds: float = PATIENCE_SECONDS) -> T:
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain for {what or 'a condition'}.")
        time.sleep(0.05)
    return value


class Browser(ABC):
    """One window, with one tab in front. A script is the body of an async function that takes `args`."""

    name: ClassVar[str]
    programs: ClassVar[Sequence[str]]
    origin: str  # the extension's

    @classmethod
    def find(cls) -> str | None:
        """The program that SPINGLASS_TEST_<NAME> names, else the first that is installed."""
        named = os.environ.get(f"SPINGLASS_TEST_{cls.name.upper()}")
        return next(filter(None, map(shutil.which, [named] if named else cls.programs)), None)

    @abstractmethod
    def __init__(self, program: str, *, headless: bool = True) -> None: ...

    @abstractmethod
    def open(self, url: str) -> None:
        """Load a page in the front tab."""

    def open_pdf(self, url: str) -> None:
        """Load a PDF in the front tab, and wait for the browser's viewer."""
        self.open(url)

    @abstractmethod
    def follow_new_tab(self) -> str:
        """Wait for a tab to open, close the front one in its favour, and give the new one's address."""

    @abstractmethod
    def run(self, script: str, *args: Any) -> Any:
        """Run a script in the front tab, as the page's own would."""

    @abstractmethod
    def run_in_extension(self, script: str, *args: Any) -> Any:
        """Run a script in a page of the extension that stays in a tab behind."""

    @abstractmethod
    def run_in_popup(self, script: str, *args: Any) -> Any: ...

    @abstractmethod
    def click_toolbar_button(self) -> None: ...

    @abstractmethod
    def use_shortcut(self, command: str) -> None: ...

    @abstractmethod
    def check_selection(self, x: float, y: float) -> None:
        """Choose our item in the context menu of the selection at a point."""

    @abstractmethod
    def will_allow(self, pattern: str) -> None:
        """Arrange that the extension's next request for this host permission is granted."""

    @abstractmethod
    def move(self, x: float, y: float) -> None: ...

    @abstractmethod
    def click(self, x: float, y: float) -> None: ...

    @abstractmethod
    def tap(self, x: float, y: float) -> None: ...

    @abstractmethod
    def key(self, name: str) -> None:
        """Press Tab, Enter or Escape."""

    @abstractmethod
    def fill(self, selector: str, text: str) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes: ...

    @abstractmethod
    def take_errors(self) -> list[str]:
        """The uncaught errors since the last call."""

    @abstractmethod
    def wait_until_closed(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def popup_is_open(self) -> bool:
        return bool(self.run_in_extension("return chrome.extension.getViews({type: 'popup'}).length"))

    def press(self) -> None:
        """Press the toolbar button, and wait for the popup."""
        self.close_popup()
        self.click_toolbar_button()
        wait_for(self.popup_is_open, "the popup to open")

    def close_popup(self) -> None:
        self.run_in_extension("for (const view of chrome.extension.getViews({type: 'popup'})) view.close()")
        wait_for(lambda: not self.popup_is_open(), "the popup to close")

    def set_settings(self, **settings: Any) -> None:
        self.run_in_extension("await chrome.storage.local.set(args[0])", settings)
