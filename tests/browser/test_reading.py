"""Which text of a page is read, and whether marks land on the right letters."""

import pytest

from tests.browser.pages import EXPERTS, MARKED, PLAIN, SOURCES, URGENCY, article, page
from tests.browser.reader import in_one_browser
from tools.browsers.base import wait_for

pytestmark = pytest.mark.browser

REST = "that the old sea wall will not last another winter"


def analysed(relay):
    return relay.answers[-1]["document"]["text"]


def test_marks_sit_on_the_right_letters_after_wide_and_combining_characters(reader):
    leads = ["🌊🌊 👩‍👩‍👧", "Cafe\u0301 Zoe\u0308", "İİİ", "𝒜𝒷𝒸", "ﬁﬂ", "<a href='/x'>🌊</a>"]
    filler = "The harbour office opens at nine and closes at five on each weekday. " * 2
    reader.scan(article("".join(f"<p>{lead} {filler} {EXPERTS} {REST}.</p>" for lead in leads)))
    assert reader.marks_with("xperts") == [EXPERTS] * len(leads)


def test_half_a_surrogate_pair_does_not_stop_the_scan(chromium_reader):
    chromium_reader.visit(article())
    chromium_reader.browser.run("document.getElementById('first').prepend('\\ud83c ')")
    chromium_reader.press()
    assert chromium_reader.marks_with("xperts") == [EXPERTS]


def test_a_phrase_split_across_nodes_is_one_mark(reader):
    forms = [
        "Experts <em>agree</em>",
        "<b>Exp</b><i>erts ag</i>ree",
        "<span style='float: left; font-size: 3em'>E</span>xperts agree",
        "<span style='display: inline-block'>E</span>xperts<!-- x --> <wbr>agree",
        "Experts\n          agree",
    ]
    paragraphs = "".join(f"<p>{form} {REST} at pier {n}.</p>" for n, form in enumerate(forms))
    reader.scan(
        article(f"{paragraphs}<p>Work must start before <a href='/x'>it is</a> too late for the quay.</p>")
    )
    assert reader.marks_with("xperts") == [EXPERTS] * len(forms)
    assert len(reader.marks_with(URGENCY)) == 1


@in_one_browser
def test_invisible_characters_and_hidden_words_within_a_phrase_are_stepped_over(reader):
    forms = ["Ex&shy;perts&nbsp;agree", "Experts <span hidden>never </span>agree"]
    reader.scan(article("".join(f"<p>{form} {REST} at pier {n}.</p>" for n, form in enumerate(forms))))
    assert {"Ex\xadperts\xa0agree", "Experts", "agree"} <= set(reader.marked())


def test_a_link_on_the_words_counts_as_a_citation(chromium_reader):
    chromium_reader.scan(
        article(f"<p>🌊 <a href='/study'>Studies show</a> {REST}.</p>{PLAIN}<p>{EXPERTS} {REST}.</p>")
    )
    assert not chromium_reader.marks_with("Studies show")
    assert chromium_reader.marks_with(EXPERTS)


@pytest.mark.parametrize(
    "html",
    [
        page(f"<p>{EXPERTS} {REST}.</p>"),
        page(f"{EXPERTS} {REST}."),
        page(
            f"<article><h1>Harbour vote</h1><p>{EXPERTS} {REST}.</p><p>The vote is on Monday.</p></article>"
        ),
        page(f"<h1>Harbour vote</h1><p class='lead'>{EXPERTS} {REST}.</p><article>{PLAIN}</article>"),
        page(f"<div>{EXPERTS} {REST}.<br><br>{PLAIN}</div>"),
        page(f"<pre>Experts\nagree {REST}.\n\nThe vote is on Monday.</pre>"),
    ],
    ids=[
        "one paragraph",
        "bare text",
        "very short",
        "lead outside the article",
        "line breaks",
        "preformatted",
    ],
)
def test_every_paragraph_of_an_oddly_built_article_is_read_once(chromium_reader, relay, html):
    chromium_reader.scan(html)
    assert chromium_reader.marks_with("xperts") == [EXPERTS]
    for block in relay.requests[0]["page"]["blocks"]:
        assert analysed(relay).count(block["text"]) == 1, block


def test_comments_teasers_banners_and_hidden_text_are_not_analysed(reader, relay):
    def bait(name):
        return f"The {name} says that we have to act {URGENCY}, and it goes on to say so at some length."

    hiding = [
        "display: none",
        "visibility: hidden",
        "opacity: 0",
        "font-size: 0",
        "height: 0; overflow: hidden",
        "position: absolute; left: -9999px",
        "position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)",
    ]
    styles = "".join(f".h{n} {{{rule}}}" for n, rule in enumerate(hiding))
    hidden = "".join(f"<p class='h{n}'>{bait(f'hidden line {n}')}</p>" for n in range(len(hiding)))
    reader.scan(
        article(
            f"<p>{EXPERTS} {REST}.</p>{hidden}<details><p>{bait('closed box')}</p></details>",
            head=f"<style>{styles}</style>",
            before=f"<div class='cookie-banner'><p>{bait('banner')}</p></div><nav>{bait('menu')}</nav>",
            after=f"""<section id="comments"><h2>Comments</h2><p>{bait("comment")}</p></section>
                <div class="related"><a href="/b">More</a><p>{bait("teaser")}</p></div>
                <footer><p>{bait("footer")}</p></footer>""",
        )
    )
    assert reader.marks_with(EXPERTS)
    assert URGENCY not in analysed(relay)
    assert "hidden line" not in str(relay.requests)


def test_headline_standfirst_and_caption_are_analysed_in_their_roles(chromium_reader, relay):
    chromium_reader.scan(
        page(
            f"""<article><h1>Build it {URGENCY}</h1>
            <p class="standfirst">The town has nine days to decide.</p>
            {MARKED}<figure><figcaption>The north wall in January.</figcaption></figure>
            <blockquote><p>We will repair the wall in the summer, when the tides are low.</p></blockquote>
            <h2>What comes next</h2>{PLAIN}</article>"""
        )
    )
    roles = [block["role"] for block in relay.answers[0]["document"]["blocks"]]
    assert roles == ["headline", "standfirst", *["body"] * 3, "caption", "quote", "heading", "body", "body"]
    assert len(chromium_reader.marks_with(URGENCY)) == 2


def test_open_shadow_roots_and_frames_of_the_same_origin_are_marked(reader, site):
    frame = site.publish(page(f"<p>The contract has gone to one bidder, according to {SOURCES}.</p>"))
    reader.visit(
        article(
            f"""<div><template shadowrootmode="open"><p>{EXPERTS} {REST}.</p><slot></slot></template>
            <p>The town must act {URGENCY} for the people who live on the quay.</p></div>
            <iframe src="{frame}" width="680" height="120"></iframe>"""
        )
    )
    reader.press()
    reader.browser.close_popup()
    wait_for(lambda: all(reader.tint_of(phrase) for phrase in (SOURCES, URGENCY, EXPERTS)))
    for phrase in (SOURCES, URGENCY, EXPERTS):
        assert "Ask:" in reader.hover(phrase)


def test_a_long_page_is_read_in_slices_between_which_the_page_runs(chromium_reader, relay):
    reader = chromium_reader
    reader.visit(
        article(MARKED + "".join(f"<p>Pier {n} was <b>rebuilt</b> in May.</p>" for n in range(2000)))
    )
    # At each turn that it gets, the page numbers every 100th paragraph. A walk in one piece sees one number.
    reader.browser.run(
        """const counters = [...document.querySelectorAll("b")].filter((_, n) => n % 100 === 0);
        const {port1, port2} = new MessageChannel();
        let turn = 0;
        port1.onmessage = () => {
            for (const counter of counters) counter.firstChild.data = `turn-${turn}`;
            turn++;
            if (!window.enough) port2.postMessage(null);
        };
        port2.postMessage(null)"""
    )
    reader.browser.press()
    wait_for(lambda: relay.requests)
    reader.browser.run("window.enough = true")
    seen = {
        block["text"].split()[3] for block in relay.requests[0]["page"]["blocks"] if "turn-" in block["text"]
    }
    assert len(seen) > 2
