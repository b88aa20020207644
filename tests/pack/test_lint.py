"""`spinglass rules lint`, on our pack and on folders that break the one yardstick."""

import json

from click.testing import CliRunner

from spinglass.cli import main

ROW = '[[rows]]\nid = "{}"\nseverity = "mild"\n'
MIRRORED = ROW.format("toll") + 'countries = ["GB"]\nleft = ["tory toll"]\nright = ["labour party levy"]\n'


def lint(*arguments):
    result = CliRunner().invoke(main, ["rules", "lint", "--format", "json", *map(str, arguments)])
    problems = json.loads(result.stdout)
    assert result.exit_code == (1 if problems else 0)
    return [f"{problem['file']}: {problem['message']}" for problem in problems]


def test_our_pack_passes():
    assert lint() == []


def test_a_name_of_each_kind_is_refused_with_its_file_and_key(own_rule):
    names = {
        "obama": "a person",
        "republicans": "a party",
        "black lives matter": "a movement",
        "muslim": "a faith",
        "mexico": "a country",
        "medicare": "a programme",
        "fox news": "an outlet",
        "harvard": "a school",
    }
    folder = own_rule(f"match = {json.dumps([f'awful {name}' for name in names])}")
    assert [problem.split(", or is")[0] for problem in lint("--rules", folder)] == [
        f"{folder / 'mine.toml'}: match[{number}]: {name!r} names {kind}"
        for number, (name, kind) in enumerate(names.items())
    ]


def test_a_name_is_found_however_it_is_built_or_spelt_out(own_rule):
    phrases = [
        *"trumpism corbynista bidenomics thatcherite antisemitic islamophobe ukrainian bushism".split(),
        "anti-Catholic",
        "Orbán",
        "(fox|sky) [evening] news",
        "hack !(tory|whig)",
        "Bush cronies",
        "orwellian",
    ]
    problems = lint("--rules", own_rule(f"match = {json.dumps(phrases)}"))
    assert [p for n, p in enumerate(phrases) if not any(f"match[{n}]" in line for line in problems)] == []


def test_ordinary_words_that_look_like_names_pass(own_rule):
    phrases = [
        "beat+v around the bush|play+v the trump card|trumped up|trumpet+v|polish+v|turkey|undemocratic",
        "a conservative estimate|russian roulette|demise|labour+v the point|awful (<Name>|<camp>)",
    ]
    assert lint("--rules", own_rule(f"match = {json.dumps(phrases)}")) == []


def test_guards_patterns_and_classes_are_checked_too(own_rule):
    body = """match = ["grobbler|<ours>|<shared>"]
        unless = ["christian grobbler"]
        patterns = [{ regex = '\\bdemocrats?\\b', triggers = ["grobbler"] }]
        classes.ours = ["cnn"]
        also = [{ match = ["snarp"], only_near = ["israel"], unless_near = ["iran"] }]"""
    problems = lint("--rules", own_rule(body, {"classes/words.toml": 'shared = ["snarp", "putin"]'}))
    assert sorted(problem.split(": ")[1] for problem in problems) == [
        "also[0].only_near[0]",
        "also[0].unless_near[0]",
        "classes.ours[0]",
        "patterns[0]",
        "shared[1]",
        "unless[0]",
    ]


def test_a_table_that_favours_a_side_is_refused(own_rule):
    faults = {
        "give the right's counterpart": ROW.format("a") + 'countries = ["GB"]\nleft = ["tory toll"]\n',
        "'levy' is on both sides": ROW.format("b")
        + 'countries = ["GB"]\nleft = ["levy"]\nright = ["levy"]\n',
        "names no countries": ROW.format("c") + 'left = ["toll"]\nright = ["levy"]\n',
        "'toll' is listed twice": MIRRORED + MIRRORED,
        "'trumpian' names a person": '[[eponyms]]\nmatch = ["Trumpian"]\nseverity = "mild"\n',
    }
    problems = lint("--rules", own_rule('table = "tolls"', {"tables/tolls.toml": "".join(faults.values())}))
    for problem, complaint in zip(problems, faults, strict=True):
        assert "tolls.toml" in problem
        assert complaint in problem


def test_a_mirrored_row_may_hold_names(own_rule):
    assert lint("--rules", own_rule('table = "tolls"', {"tables/tolls.toml": MIRRORED})) == []


def test_a_rule_needs_examples_both_ways(own_rule):
    [problem] = lint("--rules", own_rule('match = ["grobbler"]', examples='marks = ["A «grobbler»."]'))
    assert "examples.leaves" in problem
