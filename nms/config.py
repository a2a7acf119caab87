"""`params.yaml` as typed objects. `docs/reference/parameters.md` describes each key."""

import difflib
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    Tag,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from nms.errors import NMSError

TUNED_SUFFIX = "-tuned"

Share = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
# Names become folder names and parts of stage commands.
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


def suggestion(word: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    nearest = difflib.get_close_matches(word, choices, n=1, cutoff=0.5)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(choices) or '(none)'}."


def _without_repeats(items: list[Any]) -> list[Any]:
    if len(set(items)) < len(items):
        raise ValueError("an entry stands twice. Remove the repeat.")
    return items


Unique = AfterValidator(_without_repeats)


class Section(BaseModel):
    """A block of `params.yaml`. An unknown key is an error that suggests the nearest known one."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, block: Any) -> Any:
        for key, value in block.items() if isinstance(block, dict) else ():
            if not cls.admits(key, value):
                context = {"key": str(key), "hint": suggestion(str(key), cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key. {hint}", context)
        return block

    @classmethod
    def admits(cls, key: object, value: object) -> bool:
        return key in cls.model_fields


class ColumnParams(Section):
    id: str | None = None
    text: str | None = None
    answer: str | None = None
    concept: str | None = None
    equation: str | None = None
    context: str | None = None
    solution: str | None = None
    picture: str | None = None
    options: str | list[str] | None = None
    split: str | None = None


class Source(Section):
    """One of several. With a weight of 0 it only validates and tests."""

    name: str
    weight: Annotated[float, Field(ge=0, le=100)] = 1.0

    @model_validator(mode="wrap")
    @classmethod
    def _may_be_a_name(cls, block: Any, validate: Any) -> Any:
        return validate({"name": block} if isinstance(block, str) else block)


_Sources = Annotated[
    Annotated[str, Tag("name")] | Annotated[list[Source], Field(min_length=1), Tag("list")],
    Discriminator(lambda source: "list" if isinstance(source, list) else "name"),
]


def is_generated(source: str) -> bool:
    return source.partition("-")[0] == "generated"


class DataParams(Section):
    source: _Sources = "generated"
    task: Literal["formula", "word"] = "formula"
    graphs: bool = True
    size: PositiveInt = 4000
    seed: Seed = 0
    columns: ColumnParams = ColumnParams()
    encoding: str | None = None
    max_skipped: Share = 0.05
    longest_answer: PositiveInt | None = None

    @property
    def is_generated(self) -> bool:
        return all(map(is_generated, self.names))

    @property
    def names(self) -> list[str]:
        return [self.source] if isinstance(self.source, str) else [each.name for each in self.source]

    @model_validator(mode="after")
    def _each_source_once(self) -> Self:
        _without_repeats(self.names)
        return self


class SplitParams(Section):
    names: Annotated[list[str], Field(min_length=1), Unique] = ["60", "70", "80", "90"]
    seed: Seed = 0
    validation: Annotated[float, Field(gt=0, lt=1)] = 0.1
    grouped: bool = False
    folds: Annotated[int, Field(ge=2)] = 5

    @field_validator("names")
    @classmethod
    def _one_family_smallest_first(cls, names: list[str]) -> list[str]:
        for name in names:
            if not re.fullmatch(r"(official-)?[1-9]\d?|official|fold(0|[1-9]\d*)", name):
                raise ValueError(f"{name} is no split. Use a percentage from 1 to 99, fold0, official or official-25.")
        if len({(name.isdigit(), fold_of(name) is None) for name in names}) > 1:
            raise ValueError("ratios, folds and the official split have different test problems. Use two studies.")
        if names != sorted(names, key=training_share):
            raise ValueError("tuning uses the first split, so list them from the smallest share to the largest.")
        return names

    @model_validator(mode="after")
    def _folds_exist(self) -> Self:
        for name in self.names:
            if (fold_of(name) or 0) >= self.folds:
                raise ValueError(f"{name} is not among the {self.folds} folds, which count from fold0. Raise folds.")
        return self


def fold_of(split: str) -> int | None:
    return int(split.removeprefix("fold")) if split.startswith("fold") else None


def training_share(split: str) -> float:
    """`80` trains on 0.8 of all problems, and `official-25` on 0.25 of the official training problems."""
    digits = split.removeprefix("official-")
    return int(digits) / 100 if digits.isdigit() else 1.0


def split_label(split: str) -> str:
    return f"{split}/{100 - int(split)}" if split.isdigit() else split


class DependencyParams(Section):
    window: Annotated[int, Field(ge=3)] = 5
    hops: PositiveInt = 3
    alpha: Share = 0.5
    margin: PositiveFloat = 1.0
    negatives: PositiveInt = 64
    epochs: PositiveInt = 10

    @field_validator("window")
    @classmethod
    def _has_a_middle(cls, window: int) -> int:
        if window % 2 == 0:
            raise ValueError("the target stands in the window's middle, so it must be odd.")
        return window


class EmbedParams(Section):
    size: PositiveInt = 100
    window: PositiveInt = 5
    epochs: PositiveInt = 10
    min_count: PositiveInt = 2
    seed: Seed = 0
    dependency: DependencyParams = DependencyParams()


class GridParams(Section):
    models: Annotated[list[Name], Unique]
    tuned: Annotated[list[Name], Unique] = []
    seeds: Annotated[list[Seed], Field(min_length=1), Unique] = [0]

    @property
    def rows(self) -> list[str]:
        return self.models + [model + TUNED_SUFFIX for model in self.tuned]


class TrainParams(Section):
    epochs: PositiveInt = 100
    patience: PositiveInt = 10
    tolerance: Annotated[float, Field(ge=0, lt=100)] = 0.0
    rate_cuts: NonNegativeInt = 0
    batch_size: PositiveInt = 32
    optimiser: Literal["adam", "muon"] = "adam"
    learning_rate: PositiveFloat = 0.001
    decay_share: Share = 0.0
    weight_decay: NonNegativeFloat = 0.0
    clip_norm: PositiveFloat = 5.0
    init_std: PositiveFloat | None = 0.01
    device: Annotated[str, Field(pattern=r"^(auto|cpu|cuda(:\d+)?)$")] = "auto"
    threads: PositiveInt = 1
    bfloat16: bool = False
    precision: Annotated[float, Field(gt=0, le=100)] = 98


class Range(Section):
    """From `low` to `high`, both included. It holds whole numbers if both ends are, in steps of 1 by default."""

    low: NonNegativeInt | NonNegativeFloat
    high: NonNegativeInt | NonNegativeFloat
    step: PositiveInt | PositiveFloat | None = None
    log: bool = False

    @model_validator(mode="after")
    def _reaches_high(self) -> Self:
        steps = (self.high - self.low) / self.step if self.step else 0
        if self.high < self.low or not math.isclose(steps, round(steps)):
            raise ValueError("high must be low plus a whole number of steps.")
        if self.log and (self.step or not self.low):
            raise ValueError("a log scale takes no step, and must begin above 0.")
        return self

    @property
    def is_whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.low, self.high, self.step or 1))

    def __contains__(self, value: float) -> bool:
        steps = (value - self.low) / self.step if self.step else 0
        return self.low <= value <= self.high and math.isclose(steps, round(steps))


class TuneParams(Section):
    """A row is searched over each range that is named as one of its settings. Further ranges serve added models."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Range] = Field(init=False)

    trials: PositiveInt = 20
    epochs: PositiveInt = 30
    sample: PositiveInt | None = None
    startup_trials: PositiveInt = 5
    warmup_epochs: NonNegativeInt = 5
    parallel: PositiveInt = 1
    seed: Seed = 0
    train: dict[str, Any] = {}
    depth: Range = Range(low=1, high=3)
    layer_size: Range = Range(low=50, high=200, step=50)
    gru_size: Range | None = Range(low=30, high=130, step=20)
    encoder_layers: Range | None = Range(low=1, high=2)
    decoder_layers: Range | None = Range(low=1, high=2)
    width: Range | None = Range(low=32, high=128, step=32)
    feedforward_size: Range | None = Range(low=64, high=256, step=64)
    head_size: Range | None = Range(low=16, high=48, step=16)
    dropout: Range | None = Range(low=0, high=0.4, step=0.1)
    learning_rate: Range | None = Range(low=0.001, high=0.01, log=True)

    @classmethod
    def admits(cls, key: object, value: object) -> bool:
        return super().admits(key, value) or (isinstance(value, dict) and "low" in value)

    @property
    def ranges(self) -> dict[str, Range]:
        return {name: value for name, value in self if isinstance(value, Range)}

    @field_validator("train")
    @classmethod
    def _are_keys_of_train(cls, train: dict[str, Any]) -> dict[str, Any]:
        validate(TrainParams, train, "tune", "train")
        return train


class EvaluateParams(Section):
    novel_below: Share = 0.5
    # A row's name, such as gpt-4.1 -> the file with that system's answers.
    external: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$")], str] = {}

    @field_validator("external")
    @classmethod
    def _files_are_seen_by_dvc(cls, external: dict[str, str]) -> dict[str, str]:
        for path in map(Path, external.values()):
            if path.parts[:1] != ("data",) or len(path.parts) == 1 or ".." in path.parts:
                raise ValueError(f"DVC sees changes only under data/. Put {path} there, and name it as data/FILE.")
        return external


class TrackingParams(Section):
    live: bool = False
    id: Name | None = None


class DaskParams(Section):
    scheduler: str | None = None


class Params(Section):
    study: Name
    data: DataParams = DataParams()
    split: SplitParams = SplitParams()
    embed: EmbedParams = EmbedParams()
    grid: GridParams
    train: TrainParams = TrainParams()
    # Each model checks its own block, so that a stage without models need not load them.
    models: dict[Name, dict[str, Any]]
    tune: TuneParams = TuneParams()
    evaluate: EvaluateParams = EvaluateParams()
    tracking: TrackingParams = TrackingParams()
    dask: DaskParams = DaskParams()

    @property
    def rows(self) -> list[str]:
        """The rows of the table: those that are trained, and then other systems'."""
        return [*self.grid.rows, *self.evaluate.external]

    @model_validator(mode="after")
    def _external_rows_stand_apart(self) -> Self:
        for name, path in self.evaluate.external.items():
            if [row.casefold() for row in self.rows].count(name.casefold()) > 1:  # They become file names.
                raise ValueError(f"evaluate.external.{name} has the name of another row. Rename it.")
            if any(Path(source) in Path(path).parents for source in self.data.names):
                raise ValueError(f"{path} lies in data.source, so it would be read as problems. Move one of them.")
        return self

    @model_validator(mode="after")
    def _every_row_has_a_block(self) -> Self:
        if not self.grid.rows or len(set(self.grid.rows)) < len(self.grid.rows):
            raise ValueError("grid needs at least one model, and no two rows of one name.")
        for model in self.grid.models + self.grid.tuned:
            if model not in self.models:
                raise ValueError(f"grid names {model}, which models lacks. {suggestion(model, self.models)}")
        return self

    @model_validator(mode="after")
    def _tuning_sees_no_test_problem(self) -> Self:
        if self.grid.tuned and len(self.split.names) > 1 and fold_of(self.split.names[0]) is not None:
            raise ValueError("tuning on one fold would see the other folds' test problems. Set grid.tuned to [].")
        return self


SectionT = TypeVar("SectionT", bound=Section)


def validate(section: type[SectionT], block: object, *place: str) -> SectionT:
    """`block` as a `section`. `place` is the keys that lead to it, for the message."""
    try:
        return section.model_validate(block)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            unknown = [fault["ctx"]["key"]] if fault["type"] == "unknown_key" else []
            key = ".".join(str(part) for part in (*place, *fault["loc"], *unknown))
            found = f" (found: {fault['input']!r})." if not isinstance(fault["input"], dict | list) else ""
            faults.append(f"params.yaml{', ' if key else ''}{key}: {fault['msg'].removeprefix('Value error, ')}{found}")
        raise NMSError("\n".join(faults)) from error


def load_params(path: Path) -> Params:
    try:
        block = yaml.safe_load(path.read_bytes())
    except FileNotFoundError as error:
        raise NMSError(f"{path} does not exist. Go to a study's folder, or make one with `nms init`.") from error
    except yaml.YAMLError as error:
        raise NMSError(f"{path} is not valid YAML: {error}") from error
    return validate(Params, block)
