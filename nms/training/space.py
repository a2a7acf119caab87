"""The settings of one row that Optuna searches, and their ranges."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from nms.config import Params, Range, TrainParams, TuneParams, suggestion
from nms.errors import NMSError
from nms.models.table import full_block, make_model

if TYPE_CHECKING:
    import optuna

_OF_THE_GRAPH = ("depth", "layer_size")  # Together they give `layer_sizes`.


@dataclass(frozen=True)
class Space:
    block: Mapping[str, Any]  # The row as it stands, with every key of `train` that a trial changes.
    ranges: Mapping[str, Range]

    @classmethod
    def of(cls, params: Params, row: str) -> Self:
        model, block = make_model(row, params.models[row]), full_block(row, params.models[row])
        if not (model.learns and model.has_network):
            raise NMSError(f"grid.tuned names {row}, which trains no network. Take it out.")
        fields = model.Settings.model_json_schema()["properties"]
        own = {*fields, *TrainParams.model_fields, *(_OF_THE_GRAPH if "layer_sizes" in block else ())}
        ranges = {
            name: _in_multiples(each, fields.get(name, {}).get("multipleOf", 1))
            for name, each in params.tune.ranges.items()
            if name in own
        }
        searched = params.train.model_dump(include=set(ranges))
        space = cls(block | {"train": searched | params.tune.train | block.get("train", {})}, ranges)
        for end in ("low", "high"):  # So that no trial is the first to find that a range cannot be built.
            space._check(row, {name: getattr(each, end) for name, each in ranges.items()})
        return space

    def untuned_choices(self) -> dict[str, float]:
        """The first trial is the row as it stands, as far as the ranges hold it: the mark to beat."""
        sizes = self.block.get("layer_sizes", [])
        values = {**self.block, **self.block["train"], "depth": len(sizes)}
        choices = [(name, values.get(name), each) for name, each in self.ranges.items()]
        choices += [(f"layer_size_{layer}", size, self.ranges["layer_size"]) for layer, size in enumerate(sizes, 1)]
        return {name: value for name, value, allowed in choices if value is not None and value in allowed}

    def suggest(self, trial: "optuna.Trial") -> dict[str, Any]:
        """The block of one trial."""

        def choose(name: str, allowed: Range) -> Any:
            low, high, step, log = allowed.low, allowed.high, allowed.step, allowed.log
            if allowed.is_whole:
                return trial.suggest_int(name, int(low), int(high), step=int(step or 1), log=log)
            return rounded(trial.suggest_float(name, low, high, step=step, log=log))

        chosen = {name: choose(name, each) for name, each in self.ranges.items() if name != "layer_size"}
        layers = range(1, chosen.get("depth", 0) + 1)
        return self._with(chosen, [choose(f"layer_size_{layer}", self.ranges["layer_size"]) for layer in layers])

    def _with(self, chosen: Mapping[str, Any], layer_sizes: list[int]) -> dict[str, Any]:
        own = {name: value for name, value in chosen.items() if name in self.block}
        train = {name: value for name, value in chosen.items() if name in self.block["train"] and name not in own}
        graph = {"layer_sizes": layer_sizes} if "layer_sizes" in self.block else {}
        return {**self.block, **own, **graph, "train": self.block["train"] | train}

    def _check(self, row: str, chosen: Mapping[str, Any]) -> None:
        try:
            make_model(row, self._with(chosen, [chosen.get("layer_size", 0)]))
        except NMSError as error:
            raise NMSError(f"A range under `tune` gives {row} a setting that it cannot have. {error}") from error


def check_tuning(params: Params) -> None:
    """Raises if a row cannot be tuned, or if an added range would search nothing."""
    spaces = [Space.of(params, row) for row in params.grid.tuned]
    for name in params.tune.model_extra or () if spaces else ():
        if not any(name in space.ranges for space in spaces):
            known = {*TuneParams.model_fields, *(key for space in spaces for key in space.block)}
            raise NMSError(f"params.yaml, tune.{name}: no tuned row has this setting. {suggestion(name, known)}")


def rounded(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.3g}")


def _in_multiples(allowed: Range, unit: int) -> Range:
    """About the same range, for a setting that must be a multiple of `unit`."""
    if unit == 1:
        return allowed
    low, step = (unit * math.ceil(number / unit) for number in (allowed.low, allowed.step or 1))
    return Range(low=low, high=low + step * max(0, int(allowed.high - low) // step), step=step)
