"""Searches one model's settings on the smallest training share."""

from nms.provenance import noting_provenance
from nms.stage import run_stage
from nms.storage import write_json
from nms.study import Study
from nms.training.tuning import tune


def tune_model(study: Study, model: str) -> None:
    with noting_provenance(study, study.tuning(model)):
        write_json(study.tuning(model), tune(study, model))


if __name__ == "__main__":
    run_stage(tune_model)
