import csv
import io

import docx

from tests.doors import json_lines, run
from tests.model_server import answering, mark, model_server, seeming_far
from tests.second_reader.story import STORY

MARKS = answering(
    mark("bought a boat", "casting-doubt", reason="=It \x1b[2Jhints <b>."), mark("invented words")
)


def check(*arguments, input=STORY, answer=MARKS):
    with model_server(answer) as server:
        result = run("check", *arguments, "--second-reader", input=input, **server.environment)
    assert result.exit_code == 0, result.stderr
    return result


def test_a_models_marks_follow_the_rules_under_its_name_with_the_count_discarded():
    result = check("-")
    assert result.stdout.index("unnamed-experts") < result.stdout.index("Casting doubt, by tiny")
    assert "1 kept, 1 discarded: 1 not in the text" in result.stdout
    assert "ranked BS Score" in result.stdout
    assert "\x1b" not in result.stdout
    assert "on this machine" in result.stderr


def test_csv_gives_each_run_its_own_rows():
    texts = list(csv.DictReader(io.StringIO(check("-", "--format", "csv").stdout)))
    assert [(row["reader"], row["discarded"]) for row in texts] == [("rules", ""), ("tiny", "1")]
    *_, last = csv.DictReader(io.StringIO(check("-", "--format", "csv", "--rows", "findings").stdout))
    assert (last["reader"], last["text"], last["reason"][:4]) == ("tiny", "bought a boat", "'=It")


def test_a_failed_run_never_reads_as_clean():
    def refuse(_):
        return 404, {}, b""

    _, row = csv.DictReader(io.StringIO(check("-", "--format", "csv", answer=refuse).stdout))
    assert (row["status"], row["findings"], row["bias_score"]) == ("failed", "", "")
    assert "read by tiny (failed): no score" in check("-", answer=refuse).stdout


def test_each_text_of_a_batch_gets_its_run():
    rows = '{"text": "The mayor bought a boat."}\n{"text": "The mayor sold a car."}\n'
    analyses = json_lines(check("-", "--from", "jsonl", "--format", "jsonl", input=rows).stdout)
    assert [len(analysis["runs"][0]["findings"]) for analysis in analyses] == [1, 0]


def test_a_word_file_gets_the_models_comments(tmp_path):
    word = docx.Document()
    word.add_paragraph("The mayor has lately bought a boat.")
    word.save(tmp_path / "in.docx")
    check(tmp_path / "in.docx", "-o", tmp_path / "out.docx")
    assert any("by tiny" in comment.text for comment in docx.Document(tmp_path / "out.docx").comments)


def test_the_reader_is_told_first_when_text_would_leave_the_machine(monkeypatch):
    seeming_far(monkeypatch)
    first = check("-").output.splitlines()[0]
    assert "go to tiny at http://127.0.0.1:" in first
    assert "leave this machine" in first


def test_a_text_that_the_rules_cannot_judge_goes_to_no_model():
    assert "sent to no model" in check("-", input="...").stderr


def test_asking_for_a_second_reader_without_one_says_how_to_set_it():
    result = run("check", "-", "--second-reader", input=STORY)
    assert (result.exit_code, "Set SPINGLASS_MODEL_URL" in result.stderr) == (2, True)


def test_the_html_report_shows_the_run_and_keeps_a_models_words_as_text():
    page = check("-", "--format", "html").stdout
    assert "Second reader: <bdi>tiny</bdi>" in page
    assert "1 finding kept, 1 discarded: 1 not in the text" in page
    assert "hints &lt;b&gt;." in page
