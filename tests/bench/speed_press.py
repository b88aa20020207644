"""From a press of the toolbar button to painted marks, in Chromium, against trafilatura's own time."""

import time
from contextlib import closing
from statistics import median

import trafilatura

from tests.bench.corpora import corpora_dir
from tests.bench.extraction import saved_pages
from tests.bench.timing import Row, seconds_of
from tests.browser.reader import SAMPLE, Reader
from tests.browser.servers import Site
from tests.serving import running_service
from tools.browsers.chromium import Chromium

_PAGES = 25
_REPEATS = 3
_LONG_TASK_MS = 50
# The pages were saved without their scripts and style sheets, and may fetch nothing.
_NO_REQUESTS = "default-src 'none'; style-src 'unsafe-inline'"
_WATCH = """
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.watched = {longest: 0, painted: null};
    new PerformanceObserver((tasks) => {
        watched.longest = Math.max(watched.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({type: "longtask"});
    const look = () => {
        if (![...CSS.highlights.values()].some((marks) => marks.size)) return requestAnimationFrame(look);
        setTimeout(() => { watched.painted = Date.now() });  // after this frame is drawn
    };
    look()"""
_WATCHED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20))); return watched"


def press_to_marks(_texts):
    if not (program := Chromium.find()):
        yield Row("press to painted marks", "not measured: Chromium is not installed")
        return
    pages = [page.html for page in saved_pages("study")][:_PAGES] if corpora_dir() else [SAMPLE]
    with running_service() as service, Site().running() as site, closing(Chromium(program)) as browser:
        own = (f"http://localhost:{site.server_port}/news/", browser.origin)
        browser.page.route(lambda url: not url.startswith(own), lambda route: route.abort("aborted"))
        browser.set_settings(address=service.url, showMild=True)
        reader = Reader(browser, site)
        presses = {html: [_press(reader, html) for _ in range(_REPEATS)] for html in pages}
    marked = {html: runs for html, runs in presses.items() if all(runs)}
    ours = median(min(delay for delay, _ in runs) for runs in marked.values())
    theirs = 1000 * median(
        min(seconds_of(trafilatura.extract, html) for _ in range(_REPEATS)) for html in marked
    )
    allowed = 3 * theirs + 100
    figure = f"{ours:.0f} ms on the median of {len(marked)} pages, where trafilatura takes {theirs:.0f} ms"
    yield Row("press to painted marks", figure, f"3 times that + 100 = {allowed:.0f} ms", ours <= allowed)
    longest = [min(task for _, task in runs) for runs in marked.values()]
    figure = f"on {sum(map(bool, longest))} of {len(marked)} pages"
    figure += f"; the longest took {max(longest):.0f} ms" if any(longest) else ""
    yield Row(f"tasks over {_LONG_TASK_MS} ms on the page's thread", figure, "none", not any(longest))


def _press(reader, html):
    """The milliseconds to the first painted mark, and those of the longest long task. None with no mark."""
    browser = reader.browser
    reader.visit(html, policy=_NO_REQUESTS)
    browser.run(_WATCH)
    pressed = 1000 * time.time()
    browser.click_toolbar_button()
    reader.popup()
    watched = browser.run(_WATCHED)
    browser.close_popup()
    return watched["painted"] and (watched["painted"] - pressed, watched["longest"])
