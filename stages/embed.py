"""Fits the vocabularies and word2vec vectors of one split, on its training problems."""

from nms.data.splits import read_parts
from nms.data.task import READINGS
from nms.embeddings.word2vec import fit_word2vec
from nms.stage import run_stage
from nms.storage import atomic
from nms.study import Study


def embed(study: Study, split: str) -> None:
    [train] = read_parts(study, split, "train")
    with atomic(study.embeddings(split)) as folder:
        for reading in READINGS:
            fit_word2vec(train[reading], study.params.embed).save(folder / reading)


if __name__ == "__main__":
    run_stage(embed)
