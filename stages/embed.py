"""Fits the vocabularies and token vectors of one split, on its training problems."""

from nms.data.splits import read_parts
from nms.models.embeddings.table import fit_embeddings
from nms.stage import run_stage
from nms.storage import atomic
from nms.study import Study


def embed(study: Study, split: str) -> None:
    [train] = read_parts(study, split, "train")
    with atomic(study.embeddings(split)) as folder:
        for name, vectors in fit_embeddings(train, study.params.embed):
            vectors.save(folder / name)


if __name__ == "__main__":
    run_stage(embed)
