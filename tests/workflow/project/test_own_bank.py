import pytest
import yaml

from nms import NMSError
from nms.config import Params, validate
from nms.data.sources.banks import load_bank, require_enough
from nms.data.splits import make_split
from nms.data.tasks import TASKS
from nms.models.table import check_row
from nms.workflow.project.estimate import estimate, in_words
from nms.workflow.project.fitting import settings_for
from nms.workflow.project.own_bank import choose_study
from nms.workflow.project.template import params_of


def params(study, changes=None):
    return validate(Params, yaml.safe_load(params_of(study, changes)))


@pytest.fixture
def choose(tmp_path):
    def choose(header, rows, study=None):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data" / "bank.csv").write_text("\n".join([header, *rows]))
        choice = choose_study(tmp_path / "data" / "bank.csv", {}, None, study)
        return choice, params(choice.study, choice.changes)

    return choose


def sums(count, ending=""):
    return [f"What is ${n}+1$?,{n + 1}{ending}" for n in range(count)]


@pytest.mark.parametrize("size", [50, 2_000, 100_000])
@pytest.mark.parametrize(("task", "study"), [("formula", "default"), ("word", "words")])
def test_a_bank_of_any_size_gets_rows_that_run_enough_steps_and_under_a_day(task, study, size):
    fitted = params(study, settings_for(task, size))
    for row in fitted.grid.rows:
        check_row(row, fitted.models[row], fitted.data)
    assert ("nms-sym" in fitted.grid.rows) == (task == "formula")
    assert fitted.train.epochs * 0.64 * size / fitted.train.batch_size > 200
    assert estimate(fitted, size, 40, cores=2).seconds < 12 * 3600


@pytest.mark.parametrize("can_parse", [False, True])
def test_a_word_bank_gets_the_papers_model_if_the_parsers_are_there(can_parse):
    fitted = params("words", settings_for("word", 20_000, can_parse))
    assert ("transformer-dep" in fitted.grid.rows) == fitted.data.graphs == can_parse


@pytest.mark.parametrize("count", [4, 6, 10, 50])
def test_a_small_bank_with_unanswered_rows_gets_settings_that_its_run_accepts(count, choose, tmp_path):
    choice, fitted = choose("question,answer", [*sums(count), *["Why?,"] * 3])
    assert f"{count} problems read, 3 records skipped" in choice.findings
    bank = load_bank(fitted.data.source, fitted.data, tmp_path)
    require_enough(bank, fitted.data.source, fitted.data)
    make_split(TASKS["formula"].parse(bank.problems), "80", fitted.split)


def test_it_says_when_a_bank_is_too_small_or_unusable(choose):
    assert "too small" in choose("question,answer", sums(2))[0].findings
    with pytest.raises(NMSError, match="1,000 characters"):
        choose("question,answer", [f"Why?,{'1' * 1001}"])


@pytest.mark.parametrize(("last", "names"), [("test", ["official"]), ("train", ["80"]), ("", ["80"])])
def test_its_own_split_is_used_if_it_is_whole(last, names, choose):
    choice, fitted = choose("question,answer,split", [*sums(30, ",train"), f"Why?,1,{last}"])
    assert fitted.split.names == names
    assert ("not used" in choice.findings) == (last != "test")


def test_equations_make_a_word_task_unless_the_answers_are_formulas(choose):
    assert choose("question,answer,equation", ["Add 1 and 2.,3,x=1+2", "Add 2 and 2.,4,"])[1].data.task == "word"
    rows = [f"Expand $x(x+{n})$.,x^2+{n}x," for n in range(2, 6)]
    assert choose("question,answer,equation", ["Add 1 and 2.,3,x=1+2", *rows])[1].data.task == "formula"


def test_a_named_study_keeps_its_own_settings(choose):
    fitted, named = choose("question,answer", sums(50), "default")[1], params("default")
    assert (fitted.grid, fitted.train, fitted.split) == (named.grid, named.train, named.split)


@pytest.mark.parametrize(
    ("study", "size", "tokens", "minutes"), [("mawps", 2_373, 31, 100), ("math23k", 23_162, 28, 54)]
)
def test_the_estimate_is_near_the_core_minutes_in_the_results(study, size, tokens, minutes):
    assert estimate(params(study), size, tokens, cores=1).core_seconds / 60 == pytest.approx(minutes, rel=0.3)


def test_a_time_is_rounded():
    assert [*map(in_words, [5, 200, 1_400, 9_500])] == ["a minute", "3 minutes", "25 minutes", "3 hours"]
