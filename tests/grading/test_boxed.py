import pytest

from nms.grading.replies.boxed import last_boxed


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        (r"So $\boxed{\frac{1}{\sqrt{7}}}$, as {claimed}.", r"\frac{1}{\sqrt{7}}"),
        (r"Not $\boxed{1}$ but $\boxed { 70 }$.", "70"),
        (r"$\boxed{\left\{x\right.}$", r"\left\{x\right."),
        (r"$\boxed{1\\{2}}$", r"1\\{2}"),
        (r"$\boxed{7\ }$", "7"),
        (r"$\boxed{1}$ or \fbox{blue}", "blue"),
        (r"$\boxed 75$.", "75"),
        (r"$\boxed\pi$.", r"\pi"),
        (r"$\boxed{}$", ""),
        (r"$\boxed{\frac{1}{7}$", None),
        (r"\fboxsep=7pt", None),
    ],
)
def test_the_answer_is_the_content_of_the_last_box(solution, answer):
    assert last_boxed(solution) == answer
