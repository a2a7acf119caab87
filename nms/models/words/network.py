"""An encoder joined to a decoder of expressions."""

import torch
from torch import Tensor, nn

from nms.data.words.batches import WordBatch
from nms.models.decoders.well_formed import WellFormed
from nms.models.network import Network
from nms.models.search import Hypothesis, n_best


class EquationNetwork(Network):
    decoder: WellFormed

    def __init__(self, encoder: nn.Module, decoder: WellFormed, label_smoothing: float) -> None:
        super().__init__(encoder, decoder)
        self.label_smoothing = label_smoothing

    def loss(self, batch: WordBatch) -> Tensor:
        """Where two quantities, or a quantity and a constant, have one value, either is right."""
        scores, outputs = self(batch).float().log_softmax(-1), batch.answer_outputs[:, None]
        values = batch.values[batch.answer_inputs.owners, : scores.shape[1]]
        is_right = (values == values.gather(1, outputs)).scatter_(1, outputs, True)
        right = scores.where(is_right, -torch.inf).logsumexp(-1)
        if not self.training:
            return -right.sum()
        allowed = scores > -torch.inf
        return -right.lerp(scores.where(allowed, 0).sum(-1) / allowed.sum(-1), self.label_smoothing).sum()

    def expressions(self, batch: WordBatch, beam_size: int) -> list[list[Hypothesis]]:
        """Each problem's likeliest expressions, best first."""
        return n_best(self.decoder, self.encoder(batch), beam_size, self.decoder.max_length, keep=beam_size)
