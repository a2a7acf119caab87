"""Public problem sets, by the names that `data.source` takes. Each is downloaded on first use."""

from collections.abc import Callable
from functools import partial

from nms.data.problem import Bank
from nms.data.sources.competition_math import read_math
from nms.data.sources.conic10k import read_conic10k
from nms.data.sources.equation_sets import SETS, read_equation_set
from nms.data.sources.gsm8k import read_gsm8k
from nms.data.sources.math23k import read_math23k
from nms.data.sources.mawps import read_mawps
from nms.data.sources.openstax import BUNDLES, read_openstax
from nms.data.sources.svamp import read_svamp

PUBLIC_SETS: dict[str, Callable[[], Bank]] = {
    "conic10k": partial(read_conic10k, "dataset_easy"),
    "conic10k-clustered": partial(read_conic10k, "dataset_hard"),
    **{name: partial(read_equation_set, own) for name, own in SETS.items()},
    "gsm8k": read_gsm8k,
    "math": read_math,
    "math23k": read_math23k,
    "mawps": read_mawps,
    **{name: partial(read_openstax, bundle) for name, bundle in BUNDLES.items()},
    "svamp": read_svamp,
}

__all__ = ["PUBLIC_SETS"]
