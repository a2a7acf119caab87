"""The NMS paper's Figure 4: t-SNE of two encoders' problem embeddings, coloured by concept."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from markupsafe import Markup
from matplotlib.axes import Axes
from threadpoolctl import threadpool_limits

from nms.data.tables import read_table, side_by_side
from nms.reporting.plots import PALETTE, plot
from nms.reporting.results import Results
from nms.reporting.sections.bank import sample_of
from nms.storage import read_json
from nms.study import Cell

MOST_POINTS, FEWEST_POINTS = 600, 20
NEIGHBOURS = 10
_MOST_CONCEPTS = 8
_RIVAL = "seq2seq-bigru"


@dataclass(frozen=True)
class Map:
    row: str
    picture: Markup
    agreement: float


@dataclass(frozen=True)
class Maps:
    """`chance` is the agreement of embeddings that know nothing."""

    maps: list[Map]
    colours: dict[str, str]
    size: int
    split: str
    chance: float


def maps_of(results: Results) -> Maps | str:
    """Or why there are none."""
    study, params = results.study, results.params
    cells = [Cell(row, params.split.names[-1], params.grid.seeds[0]) for row in params.grid.rows]
    neural = {cell.model: cell for cell in cells if read_json(study.run(cell) / "run.json")["best"]}
    rows = [row for row in dict.fromkeys([results.subjects[0], _RIVAL, *neural]) if row in neural]
    # A row that runs programs would search them for every problem first.
    if not (rows := [row for row in rows if row not in results.program_rows][:2]):
        return "No row has an encoder whose embeddings could be mapped."

    problems = side_by_side(read_table(study.problems), read_table(study.graphs))
    counts = Counter(filter(None, problems["concept"].to_pylist()))
    names = sorted(name for name, _ in counts.most_common(_MOST_CONCEPTS))
    problems = sample_of(problems.filter(pc.is_in(problems["concept"], pa.array(names, pa.string()))), MOST_POINTS)
    if len(names) < 2 or len(problems) < FEWEST_POINTS:
        return f"A map of embeddings needs two concepts, and {FEWEST_POINTS} problems that have one."

    from nms.determinism import reproducible  # Torch takes seconds to load.
    from nms.models.folder import load_model

    concepts = np.array([names.index(name) for name in problems["concept"].to_pylist()])
    maps = []
    for row in rows:
        with reproducible(0, threads=1):
            vectors = load_model(study.run(neural[row]) / "model")[0].embed(problems)
        if np.isfinite(vectors).all() and np.ptp(vectors, axis=0).any():
            maps.append(_map(row, vectors, concepts))
    if not maps:
        return "The encoders give every problem the same embedding, or none."
    sizes = np.bincount(concepts)
    chance = 100 * float((sizes * (sizes - 1)).sum() / (len(concepts) * (len(concepts) - 1)))
    return Maps(maps, dict(zip(names, PALETTE, strict=False)), len(problems), cells[0].split, chance)


def agreement(directions: np.ndarray, concepts: np.ndarray) -> float:
    """The percentage of each problem's nearest neighbours, by cosine, that have its concept."""
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, -np.inf)
    nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :NEIGHBOURS]
    return 100 * float((concepts[nearest] == concepts[:, None]).mean())


def _map(row: str, vectors: np.ndarray, concepts: np.ndarray) -> Map:
    from sklearn.manifold import TSNE
    from sklearn.preprocessing import normalize

    directions = normalize(vectors.astype(np.float64))
    with threadpool_limits(1):  # The order of sums depends on the threads, and t-SNE magnifies any rounding.
        points = TSNE(perplexity=min(30, len(vectors) / 4), max_iter=500, random_state=0).fit_transform(directions)
        score = agreement(directions, concepts)
    return Map(row, plot(f"t-SNE of {row}'s embeddings", partial(_draw, points, concepts), (5.0, 4.0)), score)


def _draw(points: np.ndarray, concepts: np.ndarray, axes: Axes) -> None:
    for concept in np.unique(concepts):
        axes.plot(*points[concepts == concept].T, "o", color=PALETTE[concept], markersize=4.5, mew=0, alpha=0.8)
    axes.set_axis_off()
