"""The reference row that gives the commonest training answer to every problem."""

from collections import Counter
from pathlib import Path

import pyarrow as pa

from nms.models.base import Model, Prediction, Trainer, TrainingData
from nms.storage import read_json, write_json


class MostFrequent(Model):
    """Its confidence is that answer's share of the training problems."""

    source = "most-frequent"

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        outputs = Counter(tuple(data.task.output_of(answer)) for answer in data.train["answer"].to_pylist())
        [(tokens, count)] = outputs.most_common(1)
        self.prediction = Prediction(list(tokens), count / len(data.train))

    def predict(self, problems: pa.Table) -> list[Prediction]:
        return [self.prediction] * len(problems)

    def save(self, folder: Path) -> None:
        write_json(folder / "answer.json", self.prediction._asdict())

    def load(self, folder: Path) -> None:
        self.prediction = Prediction(**read_json(folder / "answer.json"))
