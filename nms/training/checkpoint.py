"""A run's state after its last finished epoch, in one safetensors file."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from nms.storage import FORMAT_VERSION, atomic
from nms.training.history import Epoch


def save_checkpoint(path: Path, tensors: dict[str, Tensor], history: list[Epoch]) -> None:
    notes = {"format": str(FORMAT_VERSION), "history": json.dumps(history), "checksum": _checksum(tensors)}
    with atomic(path) as partial:
        partial.write_bytes(save(tensors, notes))


def restore_checkpoint(path: Path, tensors: Mapping[str, Tensor]) -> list[Epoch]:
    """Fills `tensors` in place and returns the history. Without a sound checkpoint, training starts afresh."""
    try:
        with safe_open(path, "pt") as file:
            stored, notes = {name: file.get_tensor(name) for name in tensors}, file.metadata()
    except (FileNotFoundError, SafetensorError):
        return []
    if notes.get("checksum") != _checksum(stored):
        return []
    for name, tensor in tensors.items():
        tensor.copy_(stored[name])
    history: list[Epoch] = json.loads(notes["history"])
    return history


def _checksum(tensors: dict[str, Tensor]) -> str:
    return str(zlib.crc32(save(tensors)))
