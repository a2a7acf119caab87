"""The reference row that copies the answer, or the equation, of the most similar training problem."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from nms.data.neighbours import NeighbourIndex
from nms.data.tables import read_table, write_table
from nms.models.base import Model, Prediction, Trainer, TrainingData


class Nearest(Model):
    """Its confidence is the cosine between the two problems."""

    source = "nearest"

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        has_target = pc.greater(pc.list_value_length(data.train["target"]), 0)
        self._remember(data.train.select(["tokens", "target"]).filter(has_target))

    def predict(self, problems: pa.Table) -> list[Prediction]:
        rows, cosines = self.index.nearest(problems["tokens"])
        return list(map(Prediction, self.known["target"].take(rows).to_pylist(), cosines.tolist()))

    def save(self, folder: Path) -> None:
        write_table(folder / "problems.parquet", [self.known])

    def load(self, folder: Path) -> None:
        self._remember(read_table(folder / "problems.parquet"))

    def _remember(self, known: pa.Table) -> None:
        self.known = known
        self.index = NeighbourIndex(known["tokens"])
