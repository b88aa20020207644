"""Small packs for tests, written to disk as a user would write them."""

import spinglass

GUIDE = """
[guide]
what = "What it is."
why = "Why it works."
ask = "What to ask?"
fine_when = "When it is fine."
plainer = "A plainer wording."
"""


def rule_file(body, category="loaded-wording"):
    return f'name = "A move"\ncategory = "{category}"\ntier = 2\n{body}\n{GUIDE}'


def write_rules(folder, **bodies):
    """A folder with one rule for each keyword, and ours switched off."""
    (folder / "pack.toml").write_text('disable = ["*"]')
    for name, body in bodies.items():
        (folder / f"{name}.toml").write_text(rule_file(body), encoding="utf-8")
    return folder


def pack_of(folder, **bodies):
    return spinglass.load_pack(write_rules(folder, **bodies))


def marked(text, pack=None, rule=None, **options):
    findings = spinglass.analyze(text, pack=pack, **options).findings
    return [finding.text for finding in findings if rule in (None, finding.rule)]
