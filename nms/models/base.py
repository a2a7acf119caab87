"""What every row of the table can do: fit, predict, save and load."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from nms.config import Section, TrainParams
from nms.data.splits import away_from_home
from nms.data.tables import rows_of
from nms.data.tasks.base import Answer, Task
from nms.data.twins import fingerprints
from nms.errors import NMSError
from nms.models.embeddings.vectors import TokenVectors

if TYPE_CHECKING:
    from nms.data.batches import Examples
    from nms.models.network import Network

LOWEST_THRESHOLD = 0.5


@dataclass(frozen=True)
class TrainingData:
    """All that a model may learn from. Test problems have no place here."""

    train: pa.Table
    valid: pa.Table
    vectors: Mapping[str, TokenVectors]
    task: Task
    programs: pa.Table | None = None  # For a planner: those of the same problems.

    @property
    def calibration(self) -> pa.Table:
        """The problems that confidence is fitted on."""
        return away_from_home(self.train, self.valid)

    @property
    def texts(self) -> list[str]:
        tables = (self.train, self.valid, *([self.programs] if self.programs else []))
        return [text for table in tables for text in table["text"].to_pylist()]


class Prediction(NamedTuple):
    tokens: list[str]
    confidence: float


# The validation loss and accuracy of the network as it stands.
Validate = Callable[[], tuple[float, float]]


class Trainer(Protocol):
    """The training loop, handed in so that models know nothing of checkpoints, pruning or trackers."""

    params: TrainParams

    def train(self, network: "Network", train: "Examples", validate: Validate, warmup_steps: int) -> None: ...


class Model(ABC):
    # The keys of the model's block in `params.yaml`.
    Settings: ClassVar[type[Section]] = Section
    # The values of `data.task` that it suits.
    tasks: ClassVar[tuple[str, ...]] = ("formula",)
    # Whether it reads the graph stage's columns.
    needs_graph: ClassVar[bool] = False
    # Where its answers come from, unless an answer says otherwise.
    source: ClassVar[str] = "decoder"
    # The confidence that an answer must reach, which validation chooses. With None, the model answers nothing.
    threshold: float | None = LOWEST_THRESHOLD
    lowest_threshold: ClassVar[float] = LOWEST_THRESHOLD  # That validation may choose.
    needs_threshold = True  # Otherwise it keeps that of the model that it started from.
    learns: ClassVar[bool] = True  # From the study's problems.
    has_network: ClassVar[bool] = False  # Which the trainer trains, and so can be tuned.
    # The sorted fingerprints of the texts that it learned from. The folders of the first release have none.
    seen: np.ndarray | None = None

    def __init__(self, settings: Any) -> None:
        self.settings = settings

    @abstractmethod
    def fit(self, data: TrainingData, trainer: Trainer) -> None: ...

    @abstractmethod
    def predict(self, problems: pa.Table) -> list[Prediction]: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @abstractmethod
    def load(self, folder: Path) -> None: ...

    def described(self, block: Mapping[str, Any]) -> Mapping[str, Any]:
        """The block that its folder stores, and that it is built from when it is loaded."""
        return block

    def has_seen(self, texts: Sequence[str]) -> list[bool] | None:
        return None if self.seen is None else np.isin(fingerprints(texts), self.seen).tolist()

    def remember(self, texts: Sequence[str]) -> None:
        fresh = fingerprints(texts)
        self.seen = np.union1d(fresh if self.seen is None else self.seen, fresh)

    def solve(self, problems: pa.Table, task: Task) -> list[tuple[Answer, float]]:
        """Each problem's answer and its confidence, which is 0 if the output stands for no answer."""
        pairs = zip(rows_of(problems), self.predict(problems), strict=True)
        solved = [(task.answer(problem, tokens), confidence) for problem, (tokens, confidence) in pairs]
        return [(answer, confidence if answer.text else 0.0) for answer, confidence in solved]

    def embed(self, problems: pa.Table, mean: bool = False) -> np.ndarray:
        """(problems, size): the encoder's summary, or the mean of its token states."""
        raise NMSError("The reference rows have no problem embeddings. Load a neural model.")
