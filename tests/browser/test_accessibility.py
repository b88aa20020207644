"""axe-core finds nothing serious in what the extension draws, light or dark."""

from contextlib import contextmanager

import pytest

from tests.browser.pages import EXPERTS, SOURCES, URGENCY, article
from tests.browser.reader import SAMPLE, serious_faults

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("scheme", ["light", "dark"])]


@contextmanager
def colours(browser, scheme):
    browser.page.emulate_media(color_scheme=scheme)
    yield
    browser.page.emulate_media(color_scheme="light")


def test_the_popup_is_accessible_with_results_and_with_a_failure(chromium_reader, relay, scheme):
    browser = chromium_reader.browser
    for relay.is_down in (False, True):
        chromium_reader.visit(SAMPLE)
        chromium_reader.press()
        browser.send_to_popup(
            "Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}]
        )
        assert browser.run_in_popup("return matchMedia(`(prefers-color-scheme: ${args[0]})`).matches", scheme)
        for tab in ["overview"] if relay.is_down else ["overview", "marks", "library"]:
            browser.run_in_popup("document.getElementById(`tab-${args[0]}`).click()", tab)
            assert serious_faults(browser.run_in_popup) == []
        browser.close_popup()


def test_the_options_and_the_welcome_page_are_accessible(chromium_reader, scheme):
    browser = chromium_reader.browser
    browser.set_settings(whitelist=["courier.example"], neverScan=["bank.example"])
    with colours(browser, scheme):
        chromium_reader.open_options()
        assert serious_faults(browser.run) == []
        browser.open(f"{browser.origin}/welcome/welcome.html")
        assert serious_faults(browser.run) == []


def test_the_card_is_accessible(chromium_reader, scheme):
    with colours(chromium_reader.browser, scheme):
        chromium_reader.scan(article())
        for phrase in (SOURCES, URGENCY, EXPERTS):
            chromium_reader.hover(phrase)
            assert serious_faults(chromium_reader.browser.run, "'spinglass-card'") == []
