"""Opens an NMS-Sym folder of format 1, whose network chose among the programs of a search that no longer exists.

The folder holds its training problems, so a planner learns from those. The encoder stays as it is, and so do the
embeddings. The folder is not touched: the result is kept in the user's cache.
"""

import sys
import tempfile
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow.compute as pc
import torch
from filelock import FileLock
from torch import nn

from nms.caches import private_cache_folder
from nms.config import TrainParams
from nms.data.batches import Batch
from nms.data.tables import read_table, rows_of
from nms.data.vocabulary import FORMULA_MARK
from nms.determinism import reproducible
from nms.models.network import Memory
from nms.planner.finding import digest_of_engine, with_programs
from nms.programs.grammar import Grammar
from nms.storage import PACKAGE, atomic, digest_of_files, digest_of_value
from nms.tex.answers import join_tokens
from nms.training.loop import Loop

if TYPE_CHECKING:
    from nms.planner.model import PlannerWithoutGraph

VALIDATE_EVERY = 10
_TRAINING = TrainParams(epochs=12, patience=12, optimiser="muon", learning_rate=0.006, decay_share=0.7, device="cpu")


def migrated(planner: "PlannerWithoutGraph", folder: Path) -> Path:
    """The folder of the same model in today's format."""
    planner.settings = planner.settings.model_copy(update={"beam_size": planner.Settings().beam_size})  # type: ignore[attr-defined]
    cache = private_cache_folder("migrated")
    target = cache / digest_of_value([digest_of_files(folder, PACKAGE / "planner"), digest_of_engine()])
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            print(f"{folder} is from NMS 0.1. It now learns today's programs, once, for some minutes.", file=sys.stderr)
            with reproducible(0, 1), tempfile.TemporaryDirectory() as searches:
                _retrain(planner, folder, Path(searches))
            with atomic(target) as partial:
                partial.mkdir()
                planner.save(partial)
    return target


def _retrain(planner: "PlannerWithoutGraph", folder: Path, searches: Path) -> None:
    planner.grammar = Grammar.installed()
    planner.load_network(folder, only="encoder")
    problems = [
        {
            "text": _text_of(row["tokens"]),
            "answer": join_tokens(row["target"]),
            "part": "train" if number % VALIDATE_EVERY else "valid",
            "annotation": None,
        }
        for number, row in enumerate(rows_of(read_table(folder / "problems.parquet")))
    ]
    # The encoder knows too few words to tell the examples that must be declined from its own problems.
    programs = with_programs(problems, searches).filter(pc.field("answer") != "")
    encoder = planner.network.encoder
    planner.network.encoder = _Frozen(encoder)
    planner.lexicon = planner.learn(programs, Loop(_TRAINING, 0, "migrating"))
    planner.fit_judge(programs.filter(pc.field("part") == "valid"))
    planner.network.encoder = encoder


def _text_of(tokens: list[str]) -> str:
    pieces = []
    for is_formula, run in groupby(tokens, key=lambda token: token.startswith(FORMULA_MARK)):
        bare = [token.removeprefix(FORMULA_MARK) for token in run]
        spaced = (token + " " * (token[0] == "\\" or (not is_formula and token.isascii())) for token in bare)
        pieces.append(f"${''.join(spaced).strip()}$" if is_formula else "".join(spaced).replace("$", r"\$"))
    return " ".join(pieces)


class _Frozen(nn.Module):
    """An encoder that the optimiser does not see."""

    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encode = encoder.eval().__call__

    @torch.no_grad()
    def forward(self, batch: Batch) -> Memory:
        return self.encode(batch)  # type: ignore[no-any-return]
