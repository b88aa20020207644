"""The oracle for the index: every phrase, from every word of every sentence."""

from spinglass.engine.matching import pattern_matches
from spinglass.pack.rules import Pattern


def naive_matches(sentence, pack, rules):
    for rule in pack.rules.values():
        if rule.id not in rules:
            continue
        for sense in rule.senses:
            for matcher in (*sense.match, *sense.patterns):
                if not isinstance(matcher, Pattern):
                    for first, last in matcher.spans(sentence, range(len(sentence.raw))):
                        yield sense, matcher.capitalised, first, last
                elif not matcher.triggers.isdisjoint(sentence.words):
                    yield from pattern_matches(sentence, sense, matcher)
