"""Small pages for the browser tests."""

EXPERTS = "Experts agree"  # these three are marked by founding moves
URGENCY = "before it is too late"
SOURCES = "people familiar with the matter"

PLAIN = """
<p>The wall was built in 1931 and last repaired in 1998. Water has come over it four times since 2015,
most recently in January, when 31 homes on the quay were flooded.</p>
<p>The plan needs 13 of the council's 21 members. The meeting begins at seven on 20 March in the Corn Hall,
and is open to the public. Papers for it can be read at the library from Monday.</p>
"""
MARKED = f"""
<p id="first">{EXPERTS} that the old sea wall will not last another winter on the north quay.</p>
<p id="second">The town must act {URGENCY}, and the work on the harbour will take three years.</p>
<p id="third">The contract has gone to one bidder, according to {SOURCES}, and it runs until the spring.</p>
"""


def page(body, head=""):
    return f"""<!doctype html><html lang="en"><head><title>Harbour vote</title>{head}</head>
    <body style="max-width: 700px; margin: 20px; font: 18px/1.6 serif">{body}</body></html>"""


def article(content=MARKED, *, before="", after="", head=""):
    return page(f"{before}<main><article><h1>Harbour vote</h1>{content}{PLAIN}</article></main>{after}", head)
