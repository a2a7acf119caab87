"""The rows that start from the model that ships with NMS: `ready` as it is, and `adapted` to a study's problems."""

from collections.abc import Mapping
from typing import Any, ClassVar

import pyarrow as pa
import torch

from nms.config import Section, Share
from nms.data.splits import FEWEST_AWAY
from nms.data.tables import rows_of
from nms.data.vocabulary import UNKNOWN, Vocabulary
from nms.models.base import Trainer, TrainingData
from nms.models.folder import load_model
from nms.planner.model import Planner
from nms.planner.teaching import corroborated, explored, within
from nms.storage import READY, read_json


class Ready(Planner):
    Settings: ClassVar[type[Section]] = Section  # type: ignore[assignment]
    learns = False
    needs_threshold = False

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        vars(self).update(vars(load_model(READY)[0]))

    def described(self, block: Mapping[str, Any]) -> Mapping[str, Any]:
        """As a plain planner, so that its folder stays whole when a later NMS ships another."""
        return dict(read_json(READY / "model.json")["settings"])


class AdaptedSettings(Section):
    kept: Share = 0.3


class Adapted(Ready):
    """Its weights end between those that it had and those that training gave (Wortsman et al., 2022).

    With the worked examples as rehearsal, that keeps it from forgetting, though it holds no earlier problem.
    """

    Settings = AdaptedSettings
    learns = True

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        kept = self.settings.kept
        super().fit(data, trainer)
        assert data.programs is not None
        # Or it would learn to decline what it can do, wherever the search is too shallow for that.
        rows = corroborated(explored(self, [within(self.grammar, row) for row in rows_of(data.programs)]))
        self._add_tokens(data.vectors["word2vec-nodes"].vocabulary.tokens)
        before = [weight.detach().clone() for weight in self.network.parameters()]
        lexicon = self.learn(pa.Table.from_pylist(rows, data.programs.schema), trainer)
        with torch.no_grad():
            for weight, old in zip(self.network.parameters(), before, strict=True):
                weight.lerp_(old.to(weight.device), kept)
        self.lexicon = self.lexicon.with_words_of(lexicon)
        # A small bank says less about confidence than the ready model's validation did.
        self.needs_threshold = len(data.valid) >= FEWEST_AWAY
        if self.needs_threshold:
            self.fit_judge(data.calibration)

    def _add_tokens(self, tokens: list[str]) -> None:
        """Each starts as the unknown token, so that at first nothing changes."""
        state, known = self.network.state_dict(), set(self.inputs.tokens)
        self.inputs = Vocabulary(self.inputs.tokens + [token for token in tokens if token not in known])
        self.make_network(self.embedding.embedding_dim)
        for name, weight in self.network.state_dict().items():
            if added := len(weight) - len(state[name]):
                state[name] = torch.cat([state[name], state[name][UNKNOWN].expand(added, -1)])
        self.network.load_state_dict(state)
