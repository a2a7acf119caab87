"""Files as people save them give the same problems as clean ones."""

import json

import pytest

from nms.data.files import read_problems
from nms.data.problem import Bank, Problem, Skipped

CLEAN = 'question,answer\n"Größe: 3 × 4, or ""twelve""?",007\n"Halve\n$\\frac{2}{2}$; why?",1/2\n'
PROBLEMS = [
    Problem("1", 'Größe: 3 × 4, or "twelve"?', "007"),
    Problem("2", "Halve\n$\\frac{2}{2}$; why?", "1/2"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030", "cp1252"])
def test_usual_encodings_are_recognised(read, encoding):
    assert read(CLEAN, saved_as=encoding) == Bank(PROBLEMS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "gb18030"])
def test_one_chinese_row_is_enough_to_tell_the_encoding(read, encoding):
    bank = read("题目,答案\n若x²＝49，求正数x。,7\n", saved_as=encoding)
    assert bank.problems == [Problem("1", "若x²＝49，求正数x。", "7")]


def with_separator(separator):
    return CLEAN.replace('",', f'"{separator}').replace("question,", f"question{separator}")


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": with_separator(";"),
    "separator hint": "sep=;\n" + with_separator(";"),
    "tabs": with_separator("\t"),
    "spaces after commas": with_separator(", "),
    "empty rows": "\n" + CLEAN.replace("007\n", "007\n\n,\n") + " ,,\n",
    "title": "Problem,\nClass 7, spring term, set B\n\n" + CLEAN,
    "padding": CLEAN.replace("answer", "answer,,").replace("007", "007,,"),
    "other names": CLEAN.replace("question,answer", " PROBLEM ,Final Answer:"),
    "invisible characters": CLEAN.replace("3 × 4", "3\xa0×\xa04").replace("007", "007\u200b\0"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_way_a_table_is_saved_changes_no_problem(read, variant):
    assert read(VARIANTS[variant]) == Bank(PROBLEMS)


@pytest.mark.parametrize("answer", ["0", "1e3", "2.50", "-0.0", "12345678901234567890123", "true"])
def test_json_values_keep_their_spelling(read, answer):
    assert read(f'{{"text": "Q", "answer": {answer}}}', "bank.jsonl").problems[0].answer == answer


def test_all_fields_are_read(read):
    bank = read("ID,Content,Ans,Subject,Equation,Split,Notes\nq7,Q,NA,sums,x=3+4,Dev,easy\n")
    assert bank.problems == [Problem("q7", "Q", "NA", "sums", "x=3+4", "valid")]


def test_named_columns_win_over_usual_names(read):
    bank = read("Title\nproblem,Frage,answer,Ergebnis\np1,Q,A,7\n", columns={"text": "frage", "answer": "Ergebnis"})
    assert bank.problems == [Problem("1", "Q", "7")]


def test_a_column_named_for_one_field_is_no_candidate_for_another(read):
    bank = read("problem,question,answer\np1,Q,7\n", columns={"id": "problem"})
    assert bank.problems == [Problem("p1", "Q", "7")]


def test_ids_are_unique_and_a_files_own_are_never_given_away(read):
    bank = read("id,text,answer\n,Q,1\na,Q,1\na,Q,1\na#2,Q,1\n1,Q,1\n,Q,1\n")
    assert [problem.id for problem in bank.problems] == ["1#2", "a", "a#3", "a#2", "1", "6"]


def test_unusable_rows_are_skipped_with_their_line(read):
    bank = read('text,answer,split\n"Q\nQ",1,test\n,2\nQ\nQ,4,later\ntext,answer,split\nQ,6\nTotal,13\n')
    assert bank.problems == [Problem("1", "Q\nQ", "1", part="test"), Problem("6", "Q", "6")]
    assert bank.skipped == [
        Skipped("bank.csv, line 4", "the text is empty"),
        Skipped("bank.csv, line 5", "the answer is empty"),
        Skipped("bank.csv, line 6", "the split is 'later', not train, valid or test"),
        Skipped("bank.csv, line 7", "it repeats the header"),
        Skipped("bank.csv, line 9", "'Total' is a table's footer, not a problem"),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"text": "Q", "ans', "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        ('{"text": "Q", "answer": NaN}', "answer is empty"),
        ('{"text": "Q", "answer": [1, 2]}', "list or an object"),
        ('{"text": "Q", "answer": 1, "answer": 2}', "key answer twice"),
        (r'{"text": "\ud83d", "answer": 1}', "half of a Unicode character"),
    ],
)
def test_unusable_json_lines_are_skipped(read, line, reason):
    bank = read('{"text": "Q", "answer": 1, "tags": []}\n\n' + line, "bank.jsonl")
    assert bank.problems == [Problem("1", "Q", "1")]
    [skipped] = bank.skipped
    assert skipped.place == "bank.jsonl, line 3"
    assert reason in skipped.reason


@pytest.mark.parametrize("text", ["Pay $5 for\tan apple or $6.", "$$\ne^x$$", "Solve the\nequation", "a\fb"])
def test_real_tabs_and_line_breaks_are_not_taken_for_damage(read, text):
    assert read(json.dumps({"text": text, "answer": 1}), "bank.jsonl").problems[0].text == text


def test_read_problems_needs_no_answers_and_warns_of_skipped_records(tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("id,question\na,Q\nb,\n")
    with pytest.warns(UserWarning, match=r"1 of 2 records:\s+new\.csv, line 3: the text is empty"):
        assert read_problems(str(path)) == [Problem("a", "Q")]


def test_read_problems_takes_column_names(tmp_path):
    (tmp_path / "new.csv").write_text("Frage\nQ\n")
    assert read_problems(tmp_path / "new.csv", {"text": "Frage"}) == [Problem("1", "Q")]


def test_a_lost_id_or_concept_spoils_no_problem(read):
    assert read("id,text,answer,topic\n#REF!,Q,1,#N/A\n") == Bank([Problem("1", "Q", "1")])


def test_a_header_in_two_languages_is_no_problem(read):
    assert read("question,answer\n题目,答案\nQ,1\n").problems == [Problem("2", "Q", "1")]
