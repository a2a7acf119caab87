"""The output vocabulary of word-problem models: special tokens, operators, constants, then slots."""

from collections import Counter

import pyarrow as pa

from nms.data.tables import values_of
from nms.data.vocabulary import SPECIAL_TOKENS, Vocabulary
from nms.reading.equations.arithmetic import OPERATORS
from nms.reading.equations.prefix import MAX_SLOTS, SLOTS

FIRST_OPERATOR = len(SPECIAL_TOKENS)
FIRST_CONSTANT = FIRST_OPERATOR + len(OPERATORS)


def fit_symbols(targets: pa.ChunkedArray, max_constants: int) -> Vocabulary:
    """The constants are the commonest numbers that training equations hold and their problems do not."""
    counts = Counter(token for target in values_of(targets) for token in target)
    for token in (*OPERATORS, *SLOTS):
        del counts[token]
    constants = [token for token, _ in counts.most_common(max_constants)]
    return Vocabulary([*SPECIAL_TOKENS, *OPERATORS, *constants, *SLOTS])


def constants_of(symbols: Vocabulary) -> list[str]:
    return symbols.tokens[FIRST_CONSTANT:-MAX_SLOTS]
