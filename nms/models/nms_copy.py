"""NMS with attention and copying, and its variant without the graph.

- The encoder is that of NMS, or of NMS-F, with one more GRU that runs back.
- The decoder attends to the problem, and either writes a token or copies one.
"""

import pyarrow as pa
from torch import nn

from nms.data.spelling import SpeltExamples
from nms.models.decoders.copying import CopyingDecoder
from nms.models.encoders.spelling import SpellingEncoder
from nms.models.network import Network
from nms.models.nms import NMS, NMSWithoutGraph


class CopyingWithoutGraph(NMSWithoutGraph):
    def build(self, embedding: nn.Embedding, answer_tokens: int) -> Network:
        size = self.settings.gru_size
        return Network(
            SpellingEncoder(self.encoder(embedding), answer_tokens, size),
            CopyingDecoder(answer_tokens, embedding.embedding_dim, size, 2 * size, self.settings.dropout),
        )

    def examples(self, problems: pa.Table) -> SpeltExamples:
        return SpeltExamples(problems, self.reading, self.inputs, self.outputs)


class CopyingNMS(CopyingWithoutGraph, NMS):
    pass
