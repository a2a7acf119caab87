"""Settings that suit a bank's size: few rows, one split, and enough steps of training however small it is."""

from typing import Any

# Up to this many problems: the epochs, and the problems in a batch.
_SCHEDULES = {
    "formula": [(300, 60, 8), (1_500, 40, 16), (10_000, 25, 32), (30_000, 15, 32), (None, 8, 64)],
    "word": [(300, 60, 8), (1_000, 40, 16), (10_000, 25, 32), (30_000, 45, 64), (None, 15, 64)],
}
_ROWS = {
    "formula": ["most-frequent", "nearest", "seq2seq-bigru", "nms", "nms-sym", "ready", "adapted"],
    # These need no parser.
    "word": ["most-frequent", "nearest", "transformer-word2vec"],
}
SMALL = 500
LARGE = 10_000
PLANNER_EPOCHS = 12


def settings_for(task: str, size: int, can_parse: bool = False) -> dict[str, Any]:
    """Changes to the task's ready study, for a bank of `size` usable problems."""
    epochs, batch_size = next(rest for most, *rest in _SCHEDULES[task] if most is None or size <= most)
    rows = _ROWS[task] + (["transformer-dep"] if task == "word" and can_parse else [])
    changes: dict[str, Any] = {
        "data": {"graphs": task == "formula" or can_parse},
        "split": {"names": [80], "validation": 0.2 if size < SMALL else 0.1},
        "embed": {"epochs": 30 if size < SMALL else 10},
        "grid": {"models": rows, "tuned": []},
        # The rate falls at the end, which is where the best epoch tends to be. So training is not cut short.
        "train": {"epochs": epochs, "patience": epochs, "batch_size": batch_size},
    }
    if task == "formula":  # The planner also learns from a thousand worked examples, so no bank is small to it.
        changes["train"] |= {"learning_rate": 0.006, "decay_share": 0.5}
        changes["models"] = {"nms-sym": {"train": {"epochs": min(epochs, PLANNER_EPOCHS)}}}
    if task == "word" and size > LARGE:  # As for Math23K.
        changes["train"] |= {"learning_rate": 0.005, "weight_decay": 0.1}
        changes["models"] = {row: {"decoder_layers": 2} for row in rows if row.startswith("transformer")}
    return changes
