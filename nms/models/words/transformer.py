"""The Transformer for word problems (Li and Wang), on dependency-based, word2vec or random embeddings.

- Layers are pre-norm. With `local`, the encoder favours near words.
- The decoder writes a prefix expression, and points at the quantities in it.
"""

from pydantic import PositiveInt
from torch import nn

from nms.models.decoders.pointer import PointerDecoder
from nms.models.encoders.word_transformer import WordTransformerEncoder
from nms.models.encoders.words import WordInput
from nms.models.transformer import TransformerShape
from nms.models.words.base import EquationModel, EquationSettings
from nms.models.words.network import EquationNetwork


class WordTransformerSettings(EquationSettings, TransformerShape):
    width: PositiveInt = 128
    feedforward_size: PositiveInt = 256
    encoder_layers: PositiveInt = 3
    local: bool = True


class WordTransformer(EquationModel):
    Settings = WordTransformerSettings

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> EquationNetwork:
        settings = self.settings
        words = WordInput(embedding, settings.word_dropout, slots=False)
        return self.join(
            WordTransformerEncoder(words, settings.shape, settings.encoder_layers, settings.local),
            PointerDecoder(answer_tokens, settings.shape, settings.decoder_layers),
        )
