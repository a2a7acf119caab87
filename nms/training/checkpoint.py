"""A run's state after its last finished epoch, in one safetensors file."""

import json
from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from nms.storage import FORMAT_VERSION, atomic
from nms.training.history import Epoch


def save_checkpoint(path: Path, tensors: dict[str, Tensor], history: list[Epoch]) -> None:
    with atomic(path) as partial:
        save_file(tensors, partial, {"format": str(FORMAT_VERSION), "history": json.dumps(history)})


def restore_checkpoint(path: Path, tensors: Mapping[str, Tensor]) -> list[Epoch]:
    """Fills `tensors` in place and returns the history. Without a sound checkpoint, training starts afresh."""
    try:
        with safe_open(path, "pt") as file:
            stored = {name: file.get_tensor(name) for name in tensors}
            history: list[Epoch] = json.loads(file.metadata()["history"])
    except (FileNotFoundError, SafetensorError):
        return []
    for name, tensor in tensors.items():
        tensor.copy_(stored[name])
    return history
