"""A visitor to the web app, in a tab of the shared Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.reader import serious_faults
from tools.browsers.base import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

WIDTHS = {"desktop": 1280, "phone": 360}
_MARKED = """() => [1, 2, 3]
    .flatMap((tier) => [...CSS.highlights.get(`spinglass-tier-${tier}`) ?? []].map(String))"""


@contextmanager
def visit(chromium, service):
    """An uncaught error, a breach of the policy or a request to any other origin fails the test."""
    page = chromium.context.new_page()
    faults = []
    ours = (f"{service}/", f"blob:{service}/", "data:", "file:")
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
    try:
        yield page
    finally:
        page.close()
        chromium.page.bring_to_front()
    assert faults == []


def marked(page):
    return page.evaluate(_MARKED)


def accessibility_faults(page):
    faults = serious_faults(lambda script: page.evaluate(f"async () => {{{script}}}"))
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        faults.append("the page scrolls sideways")
    return faults


def downloaded(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    return started.value
