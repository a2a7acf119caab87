"""A Hugging Face encoder's states for the planner's tokens. Its weights stay outside the model's folder."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock
from torch import Tensor, nn
from tqdm import tqdm

from nms.caches import private_cache_folder
from nms.data.vocabulary import FORMULA_MARK
from nms.errors import NMSError
from nms.storage import digest_of_files, digest_of_value
from nms.training.bfloat16 import has_bfloat16_cpu

Words = Sequence[str]

MOST_PIECES, BATCH_SIZE = 512, 16
RANK, ADAPTER_SCALE = 8, 0.1  # The scale lets the adapters share the planner's learning rate.
_DATA = ["config.json", "model*.safetensors*", "*token*.json", "vocab.*", "merges.txt", "*.model"]


class PretrainedEncoder:
    """`name` is a repository or a folder, with any revision after an @. `pinned` names the commit that was read."""

    def __init__(self, name: str) -> None:
        try:
            from huggingface_hub import snapshot_download
            from transformers import AutoModel, AutoTokenizer, logging
        except ImportError as error:
            raise NMSError("`pretrained` needs an extra: pip install 'neural-math-solver[pretrained]'") from error
        logging.set_verbosity_error()  # Or it lists the heads that an encoder alone does not need.
        repository, _, revision = name.partition("@")
        try:
            is_local = Path(name).is_dir()
            folder = (
                name if is_local else snapshot_download(repository, revision=revision or None, allow_patterns=_DATA)
            )
            # A repository could bring code as a module, as a pickle, or as the name of an attention kernel.
            self.model = AutoModel.from_pretrained(
                folder, trust_remote_code=False, use_safetensors=True, attn_implementation="eager"
            )
            self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False, add_prefix_space=True)
        except (OSError, ValueError) as error:
            raise NMSError(f"Cannot load the encoder {name}: {str(error).strip().splitlines()[0]}") from error
        self.model.eval().requires_grad_(False)
        self.is_mixed = has_bfloat16_cpu()
        for layer in self.model.modules():
            if self.is_mixed and isinstance(layer, nn.Linear):
                layer.bfloat16()  # Or autocast would convert its weights for every text.
        self.pinned = str(Path(name).absolute()) if is_local else f"{repository}@{Path(folder).name}"
        self.size: int = self.model.config.hidden_size

    def states(self, texts: Sequence[Words]) -> list[Tensor]:
        """(words, size) for each text: the mean of each word's pieces, or zeros beyond the encoder's reach."""
        words = [[word.removeprefix(FORMULA_MARK) or word for word in text] for text in texts]
        pieces = self.tokenizer(
            words, is_split_into_words=True, padding=True, truncation=True, max_length=MOST_PIECES, return_tensors="pt"
        )
        with torch.autocast(self.model.device.type, torch.bfloat16, self.is_mixed):
            hidden = self.model(**pieces.to(self.model.device)).last_hidden_state
        found = []
        for row, text in enumerate(texts):
            owners = torch.tensor([-1 if word is None else word for word in pieces.word_ids(row)], device=hidden.device)
            shares = (owners == torch.arange(len(text), device=hidden.device)[:, None]).float()
            found.append(shares @ hidden[row].float() / shares.sum(1, keepdim=True).clamp(min=1))
        return found

    def stored_states(self, texts: Sequence[Words]) -> list[np.ndarray]:
        """The same in half precision, to learn from. Each is computed once, for all of a user's studies."""
        folder, keys = private_cache_folder("states"), [digest_of_value(list(text)) for text in texts]
        weights = digest_of_files(own) if (own := Path(self.pinned)).is_dir() else digest_of_value(self.pinned)
        with FileLock(folder / f"{weights}.lock"), closing(sqlite3.connect(folder / f"{weights}.db")) as store:
            store.execute("CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, vectors BLOB)")
            known = {key for (key,) in store.execute("SELECT text FROM states")}
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
            by_length = sorted(missing, key=lambda key: len(missing[key]))
            for start in tqdm(range(0, len(missing), BATCH_SIZE), "encoding", leave=False, disable=None):
                batch = by_length[start : start + BATCH_SIZE]
                with store, torch.no_grad():
                    states = (
                        each.half().cpu().numpy().tobytes() for each in self.states([*map(missing.__getitem__, batch)])
                    )
                    store.executemany("INSERT INTO states VALUES (?, ?)", zip(batch, states, strict=True))
            stored = (store.execute("SELECT vectors FROM states WHERE text = ?", [key]).fetchone()[0] for key in keys)
            return [np.frombuffer(each, np.float16).reshape(-1, self.size) for each in stored]


class PretrainedStates(nn.Module):
    """Projects the encoder's states. Its top layers may be fine-tuned, by low-rank adapters (Hu et al., 2022)."""

    def __init__(self, encoder: PretrainedEncoder, size: int, tuned_layers: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.projection = nn.Sequential(nn.LayerNorm(encoder.size), nn.Dropout(0.1), nn.Linear(encoder.size, size))
        lists = [list(each) for each in encoder.model.modules() if isinstance(each, nn.ModuleList)]
        layers = max(lists, key=len)[::-1][:tuned_layers]
        adapted = [each for layer in layers for each in layer.modules() if isinstance(each, nn.Linear)]
        self.downs = nn.ParameterList(torch.randn(each.in_features, RANK) / each.in_features**0.5 for each in adapted)
        self.ups = nn.ParameterList(torch.zeros(RANK, each.out_features) for each in adapted)
        for number, linear in enumerate(adapted):
            linear.register_forward_hook(partial(self._adapted, number))

    def _adapted(self, number: int, _: nn.Module, inputs: Any, output: Tensor) -> Tensor:
        return output + ADAPTER_SCALE * inputs[0] @ self.downs[number] @ self.ups[number]  # type: ignore[no-any-return]

    def forward(self, texts: Sequence[Words], stored: Tensor | None) -> Tensor:
        """(tokens, size)"""
        if stored is None:
            self.encoder.model.to(next(self.projection.parameters()).device)
            # In solving, each text goes alone: no padding is computed, and its batch cannot round it otherwise.
            batches = [texts] if self.training else [[text] for text in texts]
            stored = torch.cat([each for batch in batches for each in self.encoder.states(batch)])
        return self.projection(stored.float())  # type: ignore[no-any-return]
