import pytest

from nms.tex.tokens import tex_tokens, word_tokens


@pytest.mark.parametrize(
    ("prose", "tokens"),
    [
        ("Ann's 12.5 Apples.", "ann's 12.5 apples ."),
        ("已知ＡＢ长１２，求值", "已 知 ab 长 12 , 求 值"),
        ("Pay \\$1,250 or 3,4", "pay $ 1250 or 3 , 4"),
        ("\\textbf{Note}\\\\ one\\ two", "note one two"),
        ("", ""),
    ],
)
def test_prose_becomes_words_numbers_and_characters(prose, tokens):
    assert word_tokens(prose) == tokens.split()


def test_tex_tokens_are_commands_and_single_characters_as_typed():
    assert " ".join(tex_tokens(r"\dfrac{12}{x} \leq\{y\}")) == r"\dfrac { 1 2 } { x } \leq \{ y \}"
