import pytest

import spinglass
from spinglass.readers import read_bytes
from tests.readers.article import clock, rolling_vtt


def cues(*texts):
    return "WEBVTT\n\n" + "".join(
        f"{clock(2 * n)} --> {clock(2 * n + 2)}\n{t}\n\n" for n, t in enumerate(texts)
    )


def read(source):
    return read_bytes(source.encode())


def turns(source):
    document = read(source)
    return [
        (b.speaker, document.place_at(b.start).time, document.text[b.start : b.end]) for b in document.blocks
    ]


def test_a_finding_has_the_time_of_the_cue_where_it_starts():
    analysis = spinglass.analyze(read(cues("Good evening.", "Tonight, experts", "agree that it is so.")))
    assert [f.time for f in analysis.findings if "experts agree" in f.text] == [2.0]
    assert analysis.to_dict()["document"]["kind"] == "video"


@pytest.mark.parametrize(
    "source",
    [
        rolling_vtt(["build it", "build it", "build it", "we said"]),
        cues("build it", "build it", "build it", "we said"),
        cues("build it", "build it\nbuild it", "build it\nbuild it", "build it\nwe said"),
        cues("build", "build it", "build it build it", "build it build it build it", "we said"),
    ],
)
def test_rolling_lines_count_once_and_real_repetition_stays(source):
    assert read(source).text == "build it build it build it we said"


@pytest.mark.parametrize(
    "source",
    [
        cues("<v Maren Holt>It holds.", "It will last.", "<v.loud Ivo Brandt>It leaks.</v>"),
        cues("MAREN HOLT: It holds.", "It will last. [applause]", "&gt;&gt; IVO BRANDT: <i>It leaks.</i>"),
        "[00:00:00] Maren Holt: It holds.\n[00:00:02] It will last.\n[00:00:04] Ivo Brandt: It leaks.\n",
        "Maren Holt (00:00):\nIt holds.\nIt will last.\n\nIvo Brandt (00:04):\nIt leaks.\n",
        "Maren Holt  0:00\nIt holds. It will last.\n\nIvo Brandt  0:04\nIt leaks.\n",
        "0:00\nMAREN HOLT: It holds. It will last.\n0:04\nIVO BRANDT: It leaks.\n",
    ],
)
def test_speakers_and_times_are_kept(source):
    assert turns(source) == [("Maren Holt", 0, "It holds. It will last."), ("Ivo Brandt", 4, "It leaks.")]


def test_an_unnamed_new_speaker_is_unknown_and_a_word_before_a_colon_is_no_name():
    assert turns(cues("MAREN: It holds.", "Remember: it is new.", "- Does it?")) == [
        ("Maren", 0, "It holds. Remember: it is new."),
        (None, 4, "Does it?"),
    ]


def test_notes_styles_and_cue_names_are_not_speech():
    source = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.000 --> 00:02.000\nIt was\n\n"
        "NOTE check this\nlater\n\nsecond-cue\n00:02.000 --> 00:03.000 line:0\n1911\n\n"
        "3\n00:03.000 --> 00:04.000\nor 3 < 4.\n4\n00:04.000 --> 00:05.000\n{\\an8}Yes.\n"
    )
    assert read(source).text == "It was 1911 or 3 < 4. Yes."


@pytest.mark.parametrize(
    "text",
    [
        "10:30 a.m. The doors open.\n11:00 a.m. The vote.\n",
        "9:00 was the hour.\n" + "They came.\n" * 12 + "9:30 too.\n",
    ],
)
def test_times_of_day_do_not_make_a_transcript(text):
    assert read(text).text == text
