"""Old code pages are read when they are certain or named, and refused when they are not."""

import pytest

from nms.data.files.decoding import decode
from nms.data.problem import Problem

LOOKALIKES = [
    ("cp1250", "Vypočítejte průměr čtyř čísel"),
    ("cp1250", "Oblicz długość większego boku"),
    ("cp1250", "Izračunaj površinu većeg kruga"),
    ("cp1250", "Számítsd ki a következő szög értékét"),
    ("cp1250", "Calculează înălţimea şi aria"),
    ("cp1254", "Aşağıdaki sayıların toplamı kaçtır"),
]


@pytest.mark.parametrize(("encoding", "text"), LOOKALIKES)
def test_a_code_page_that_passes_for_western_must_be_named(refusal, encoding, text):
    message = refusal(f"text,answer\n{text},1\n", saved_as=encoding)
    assert "bank.csv, line 2" in message
    assert "data.encoding" in message


@pytest.mark.parametrize(("encoding", "text"), [*LOOKALIKES, ("cp1251", "Решите уравнение"), ("big5", "計算總數")])
def test_a_named_encoding_applies_to_files_that_are_not_unicode(read, encoding, text):
    for saved_as in (encoding, "utf-8", "utf-16"):
        bank = read(f"text,answer\n{text},1\n", saved_as=saved_as, encoding=encoding)
        assert bank.problems == [Problem("1", text, "1")]


@pytest.mark.parametrize(
    "text",
    [
        "Où est le problème? Très sûr à côté",
        "¿Cuántos años tiene la niña?",
        "Perché il più piccolo è così?",
        "Søren køber æbler på torvet",
        "Qual é a fração das opções?",
        "Factorise x³yz and ¼abc",
        "A café pays £12 for 3 cm³ or x³y – ½ more",
    ],
)
def test_western_languages_need_no_setting(read, text):
    assert read(f"text,answer\n{text},1\n", saved_as="cp1252").problems[0].text == text


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(refusal, encoding):
    assert f"data.encoding is {encoding}" in refusal("text,answer\nQ,1\n", encoding=encoding)


@pytest.mark.parametrize(("encoding", "text"), [("cp1252", "6 × 7"), ("cp1252", "5 €"), ("gb18030", "求值")])
@pytest.mark.parametrize("rows_above", [0, 60_000])
def test_one_short_cell_tells_the_encoding_wherever_it_stands(encoding, text, rows_above):
    content = "text,answer\n" + "Q,1\n" * rows_above + f"{text},1\n"
    assert decode(content.encode(encoding), "bank.csv") == content
