"""The table of architectures. Each is imported when it is first used, so reference rows load no torch."""

import pkgutil
from collections.abc import Mapping
from typing import Any

from nms.config import suggestion, validate
from nms.errors import NMSError
from nms.models.base import Model

ARCHITECTURES = {
    "most-frequent": "nms.models.most_frequent:MostFrequent",
    "nearest": "nms.models.nearest:Nearest",
    "seq2seq-gru": "nms.models.seq2seq:Seq2SeqGRU",
    "seq2seq-bigru": "nms.models.seq2seq:Seq2SeqBiGRU",
    "seq2seq-rmc": "nms.models.seq2seq:Seq2SeqRMC",
    "seq2seq-attn": "nms.models.seq2seq:Seq2SeqAttention",
    "transformer": "nms.models.transformer:Transformer",
    "nms-f": "nms.models.nms:NMSWithoutGraph",
    "nms": "nms.models.nms:NMS",
}


def make_model(name: str, block: Mapping[str, Any]) -> Model:
    """An unfitted model from its block in `params.yaml`, whose `architecture` key defaults to its name."""
    settings = dict(block)
    architecture = str(settings.pop("architecture", name))
    if architecture not in ARCHITECTURES:
        raise NMSError(
            f"params.yaml, models.{name}: there is no architecture {architecture}. "
            f"Name one with models.{name}.architecture. {suggestion(architecture, ARCHITECTURES)}"
        )
    model_class = pkgutil.resolve_name(ARCHITECTURES[architecture])
    return model_class(validate(model_class.Settings, settings, "models", name))


def full_block(name: str, block: Mapping[str, Any]) -> dict[str, Any]:
    """`block` with its defaults written out, so that a stored model does not change when they do."""
    settings = make_model(name, block).settings.model_dump(mode="json")
    return {"architecture": block.get("architecture", name), **settings}
