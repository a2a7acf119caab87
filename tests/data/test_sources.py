import json

import pytest

from nms import NMSError


@pytest.fixture
def study_with_bank(set_params, tmp_path):
    (tmp_path / "data").mkdir()
    rows = [f"Add {n}.,{n}" for n in range(7)] + ["No answer.,", "Blank answer.,$ $", "x" * 10_001 + ",1"]
    (tmp_path / "data" / "bank.csv").write_text("\n".join(["Aufgabe,Ergebnis", *rows]))
    columns = {"text": "Aufgabe", "answer": "Ergebnis"}
    return lambda **data: set_params(tmp_path, data={"source": "data/bank.csv", "columns": columns, **data})


def test_skipped_records_are_counted_shown_and_listed(study_with_bank, run_stages, capsys):
    study = run_stages(study_with_bank(max_skipped=0.3), ["parse"])
    assert "7 problems read, 3 records skipped" in capsys.readouterr().err
    reasons = [json.loads(line)["reason"] for line in study.skipped.read_text().splitlines()]
    assert len(reasons) == 3
    assert "the text has over 10,000 characters" in reasons


def test_too_many_skipped_records_stop_the_run_and_are_still_listed(study_with_bank, run_stages):
    study = study_with_bank(max_skipped=0.29)
    with pytest.raises(NMSError, match=r"30\.0% of data/bank\.csv is unusable"):
        run_stages(study, ["parse"])
    assert len(study.skipped.read_text().splitlines()) == 3
    assert not study.problems.exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [("conic", "Did you mean conic10k"), ("bank.csv", "write data/bank.csv"), ("data/../bank.csv", "under the study")],
)
def test_a_source_that_is_unknown_or_out_of_dvcs_sight_is_refused(source, message, study_with_bank, run_stages):
    with pytest.raises(NMSError, match=message):
        run_stages(study_with_bank(source=source), ["parse"])
