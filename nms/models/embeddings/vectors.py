"""A vocabulary with a vector for each of its tokens."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save

from nms.data.vocabulary import Vocabulary
from nms.storage import read_json, write_json


@dataclass(frozen=True)
class TokenVectors:
    vocabulary: Vocabulary
    vectors: np.ndarray  # (tokens, size)

    def standardised(self) -> "TokenVectors":
        """Centred, with entries of variance 1."""
        centred = self.vectors - self.vectors.mean(0)
        return TokenVectors(self.vocabulary, centred / (centred.std() or np.float32(1)))

    def save(self, folder: Path) -> None:
        write_json(folder / "vocabulary.json", {"tokens": self.vocabulary.tokens})
        (folder / "vectors.safetensors").write_bytes(save({"vectors": self.vectors}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        vocabulary = Vocabulary(read_json(folder / "vocabulary.json")["tokens"])
        return cls(vocabulary, load_file(folder / "vectors.safetensors")["vectors"])
