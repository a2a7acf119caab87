import pytest

from nms.evaluation.bank_statistics import has_decimal_comma

BANK = f"""Nr;Aufgabe;Ergebnis;Topic;split
1;Solve $2x=7$.;3,5;equations;train
2;Solve $2x = 7$.;4;equations;test
3;Add $1/4+1/4$.;\\frac12;[red]fractions[/b];train
4;Add $1/4+1/4$.;0.5;;train
5;;3;;test
6;In the diagram, find $x$.;;;test
7;{"a" * 10_001};\\dfrac{{1}}{{2}};;test
8;Halve $1$.;\\dfrac{{1}}{{2}};;test
"""


def ids(entries):
    return [entry["id"] for entry in entries]


def test_every_kind_of_finding_has_its_place(nms):
    found = nms("inspect", "b.csv", "--column", "answer=Ergebnis", "--json", files={"b.csv": BANK}).json
    assert (found["problems"], found["answered"], found["task"]) == (7, 6, "formula")
    assert found["parts"] == {"train": 3, "test": 4}
    assert found["columns"][0]["fields"] == {
        "id": "Nr", "text": "Aufgabe", "answer": "Ergebnis", "concept": "Topic", "split": "split",
    }  # fmt: skip
    assert found["skipped"] == [{"place": "b.csv, line 6", "reason": "the text is empty"}]
    assert {each["place"]: each["reason"] for each in found["unusable"]} == {
        "b.csv, line 7": "the answer is empty",
        "b.csv, line 8": "the text has over 10,000 characters",
    }
    assert found["concepts"] == {"equations": 2, "[red]fractions[/b]": 1}
    assert next(iter(found["commonest_answers"].items())) == ("\\frac12", 2)
    assert (ids(found["need_picture"]), ids(found["decimal_commas"])) == (["6"], ["1"])
    assert list(map(ids, found["duplicates"])) == [["1", "2"], ["3", "4"]]
    assert list(map(ids, found["conflicts"])) == [["1", "2"]]

    shown = nms("inspect", "b.csv", "--column", "answer=Ergebnis").out
    for words in ("7 problems read, 1 record skipped", "[red]fractions[/b]", "across train and test", "line 3 has 4"):
        assert words in shown


def test_the_statistics_of_a_worked_example(nms):
    # 2 + 3 and 3 + 8 tokens of words + formulas; the answers have 2 and 7.
    bank = "text,answer\nSolve $x=12.5$.,12\nIs $\\frac{a}{2}>1$ or $a<0$?,\\frac{1}{2}\n"
    assert nms("inspect", "b.csv", "--json", files={"b.csv": bank}).json["statistics"] == {
        "problem_length": 8,
        "answer_length": 4.5,
        "formula_number": 1.5,
        "formula_length": 5.5,
        "formula_share": round(50 * (3 / 5 + 8 / 11), 2),
    }


def test_a_bank_needs_no_answers_and_only_the_limits_apply_to_it(nms):
    found = nms("inspect", "b.csv", "--json", files={"b.csv": BANK}).json
    assert (found["answered"], found["statistics"]["answer_length"], ids(found["unusable"])) == (0, None, ["7"])
    assert found["columns"][0]["ignored"] == ["Ergebnis"]
    assert "--column answer=NAME" in nms("inspect", "b.csv").out
    assert "1 problem read" in nms("inspect", "c.csv", files={"c.csv": "text\n" + "a" * 10_001}).out


def test_equations_make_a_word_task_and_give_its_answers(nms):
    header = "text,equation\n"
    files = {"bank/a.csv": header + "Add 2 and 3.,x=2+3\n", "bank/b.csv": header + "Add 2 and 3.,x=2*3\n"}
    found = nms("inspect", "bank", "--json", files=files).json
    assert (found["task"], found["columns"][0]["tables"]) == ("word", list(files))
    assert [each["answer"] for each in found["conflicts"][0]] == ["5", "6"]


def test_a_public_set_is_read_by_its_name(nms, monkeypatch, word_problems):
    from nms.data.problem import Bank
    from nms.data.sources import PUBLIC_SETS

    monkeypatch.setitem(PUBLIC_SETS, "mawps", lambda: Bank(word_problems(7)))
    assert nms("inspect", "mawps").out.startswith("mawps: 7 problems read")


def test_long_lists_are_cut_unless_all_is_asked_for(nms):
    files = {"b.csv": "text,answer\nQ,1\n" + ",1\n" * 12}
    assert "and 2 more" in nms("inspect", "b.csv", files=files).out
    assert "line 14" in nms("inspect", "b.csv", "--all").out


def test_all_shows_the_columns_of_every_layout(nms):
    files = {f"bank/{number}.csv": f"text,answer,extra{number}\nQ,1,a\nR,2,b\n" for number in range(11)}
    assert nms("inspect", "bank", files=files).out.count("Columns of") == 10
    assert nms("inspect", "bank", "--all").out.count("Columns of") == 11


def test_an_encoding_can_be_named_and_a_terminal_is_not_steered(nms):
    files = {"b.csv": "text,concept\nŘešte součet tří čísel,počet\x1b]0;x\n".encode("cp1250")}
    assert "--encoding" in nms("inspect", "b.csv", status=2, files=files).err
    assert "počet\\x1b]0;x" in nms("inspect", "b.csv", "--encoding", "cp1250").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["b.csv"], "Name it with --column text=NAME."),
        (["b.csv", "--column", "Frage"], "as in --column text=Aufgabe"),
        (["b.csv", "--column", "txt=Frage"], "Did you mean text?"),
        (["b.csv", "--column", "text=A", "--column", "text=B"], "twice"),
        (["conik10k"], "Did you mean the set conic10k?"),
        (["nothing.csv"], "does not exist"),
    ],
)
def test_a_mistake_names_its_remedy_on_the_command_line(nms, arguments, message):
    assert message in nms("inspect", *arguments, status=2, files={"b.csv": "Frage,Ergebnis\nQ,1\n"}).err


def test_init_names_the_option_for_an_unusual_column(nms):
    assert "--column text=NAME" in nms("init", "s", "--data", "b.csv", status=2, files={"b.csv": "Frage\nQ\n"}).err


@pytest.mark.parametrize("answer", ["3,5", "1250,5", "0,125", "-2,75 cm", "x = 3,5", "$3,5$", "1.250,50 €", "2,5 m^2"])
def test_a_decimal_comma_is_noticed(answer):
    assert has_decimal_comma(answer)


@pytest.mark.parametrize(
    "answer", ["1,250", "1, 2", "1,2,3", "(1,2)", "3{,}5", "3.5", "-1,-2", "1,250.5", "2,3x", r"1,2\pi"]
)
def test_a_list_or_thousands_are_no_decimal_comma(answer):
    assert not has_decimal_comma(answer)
