"""The table of architectures. Each is imported when it is first used, so reference rows load no torch."""

import pkgutil
from collections.abc import Mapping
from typing import Any

from nms.config import DataParams, TrainParams, suggestion, validate
from nms.errors import NMSError
from nms.models.base import Model
from nms.models.plugins import package_of, plugin_class, plugins

_FOR_ANY_TASK = {
    "most-frequent": "nms.models.most_frequent:MostFrequent",
    "nearest": "nms.models.nearest:Nearest",
}
_FOR_FORMULAS = {
    "seq2seq-gru": "nms.models.seq2seq:Seq2SeqGRU",
    "seq2seq-bigru": "nms.models.seq2seq:Seq2SeqBiGRU",
    "seq2seq-rmc": "nms.models.seq2seq:Seq2SeqRMC",
    "seq2seq-attn": "nms.models.seq2seq:Seq2SeqAttention",
    "transformer": "nms.models.transformer:Transformer",
    "nms-f": "nms.models.nms:NMSWithoutGraph",
    "nms": "nms.models.nms:NMS",
    "nms-f-copy": "nms.models.nms_copy:CopyingWithoutGraph",
    "nms-copy": "nms.models.nms_copy:CopyingNMS",
    "nms-sym-f": "nms.planner.model:PlannerWithoutGraph",
    "nms-sym": "nms.planner.model:Planner",
    "ready": "nms.planner.ready:Ready",
    "adapted": "nms.planner.ready:Adapted",
}
_FOR_WORDS = {
    "word-transformer": "nms.models.words.transformer:WordTransformer",
    "dns": "nms.models.words.sequences:DeepNeuralSolver",
    "t-rnn": "nms.models.words.t_rnn:TemplateRNN",
    "group-attn": "nms.models.words.sequences:GroupAttention",
    "gts": "nms.models.words.trees:GoalDrivenTree",
    "graph2tree": "nms.models.words.trees:GraphToTree",
}
ARCHITECTURES = _FOR_ANY_TASK | _FOR_FORMULAS | _FOR_WORDS
_WITH_PROGRAMS = ("nms-sym-f", "nms-sym", "adapted")


def architecture_of(name: str, block: Mapping[str, Any]) -> str:
    return str(block.get("architecture", name))


def is_added(architecture: str) -> bool:
    """Whether it comes from another package."""
    return architecture not in ARCHITECTURES and architecture in plugins()


def needs_programs(name: str, block: Mapping[str, Any]) -> bool:
    """Whether a row reads the search stage's columns. Known without loading a model of this table."""
    architecture = architecture_of(name, block)
    return plugin_class(architecture).source == "program" if is_added(architecture) else architecture in _WITH_PROGRAMS


def tasks_of(architecture: str) -> list[str]:
    if is_added(architecture):
        return list(plugin_class(architecture).tasks)
    own = {"formula": _FOR_FORMULAS, "word": _FOR_WORDS}
    return [task for task, names in own.items() if architecture in _FOR_ANY_TASK | names]


def make_model(name: str, block: Mapping[str, Any]) -> Model:
    """An unfitted model from its block in `params.yaml`, whose `architecture` key defaults to its name."""
    settings = dict(block)
    architecture = str(settings.pop("architecture", name))
    validate(TrainParams, settings.pop("train", {}), "models", name, "train")
    if architecture in ARCHITECTURES:
        model_class = pkgutil.resolve_name(ARCHITECTURES[architecture])
    elif architecture in plugins():
        model_class = plugin_class(architecture)
    else:
        raise NMSError(
            f"params.yaml, models.{name}: there is no architecture {architecture}. Name one with "
            f"models.{name}.architecture, or install its package. {suggestion(architecture, ARCHITECTURES | plugins())}"
        )
    return model_class(validate(model_class.Settings, settings, "models", name))


def check_row(name: str, block: Mapping[str, Any], data: DataParams) -> None:
    """Raises if the row cannot be trained on the study's problems."""
    model, architecture = make_model(name, block), architecture_of(name, block)
    if architecture in ARCHITECTURES and (package := package_of(architecture)):
        raise NMSError(f"{package} adds an architecture {architecture}, and NMS has its own. Rename the entry point.")
    if data.task not in (tasks := tasks_of(architecture)):
        raise NMSError(
            f"{name} solves {tasks[0]} problems, and data.task is {data.task}. "
            "Take it out of the grid, or change the task."
        )
    if not data.graphs and (model.needs_graph or getattr(model.settings, "embeddings", None) == "dependency"):
        raise NMSError(f"{name} needs the graph stage. Set data.graphs to true, or take it out of the grid.")


def full_block(name: str, block: Mapping[str, Any]) -> dict[str, Any]:
    """`block` with its defaults written out, so that a stored model does not change when they do."""
    settings = make_model(name, block).settings.model_dump(mode="json")
    own_training = {"train": block["train"]} if "train" in block else {}
    return {"architecture": architecture_of(name, block), **settings, **own_training}
