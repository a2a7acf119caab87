"""Precision at 10 by concept of what `nms similar` ranks by, for every neural row and seed of a trained study.

    python benchmarks/similar.py STUDY [--choices | --test] [--split NAME] [--seed N]

Validation problems are the queries, and the training problems the bank. `--choices` shows the alternatives to the
defaults. `--test` asks the test problems instead, and is for when every choice is made. Word problems without
concepts are matched by their equation's template.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from scipy.sparse import csr_array
from scipy.stats import ttest_1samp
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from nms.data.splits import read_parts
from nms.evaluation.similarity.ngrams import Terms, count_ngrams
from nms.evaluation.similarity.ranking import MODEL_WEIGHTS, blend, model_cosines, term_counts, tfidf_cosines
from nms.models.folder import load_model
from nms.models.neural import NeuralModel
from nms.study import Study

TOP = 10
WEIGHTS = (0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
BASELINE = "seq2seq-bigru"

# Each measure's name, and its (queries, bank) scores.
Measures = Iterator[tuple[str, np.ndarray]]

NGRAMS: dict[str, Callable[[Terms], csr_array]] = {
    "single terms": lambda terms: count_ngrams(terms.terms, 1),
    "terms and pairs, with numbers": lambda terms: count_ngrams(terms.terms, 1) + count_ngrams(terms.terms, 2),
    "also triples": lambda terms: term_counts(terms) + count_ngrams(terms.pattern, 3),
}


def labels_of(problems: pa.Table, by_concept: bool) -> list[str | None]:
    if by_concept:
        return problems["concept"].to_pylist()
    return [" ".join(target) or None for target in problems["target"].to_pylist()]


def other_tfidfs(tables: list[pa.Table], terms: list[Terms]) -> Measures:
    for name, count in NGRAMS.items():
        yield f"tfidf, {name}", tfidf_cosines(*map(count, terms))
    tfidf = TfidfVectorizer(preprocessor=list, tokenizer=list, token_pattern=None, ngram_range=(1, 3), dtype=np.float32)
    bank = tfidf.fit_transform(tables[1]["tokens"].to_pylist())
    yield "tfidf, that of `nearest`", cosine_similarity(tfidf.transform(tables[0]["tokens"].to_pylist()), bank)


def by_model(model: NeuralModel, task: str, tables: list[pa.Table], tfidf: np.ndarray, choices: bool) -> Measures:
    summaries = [model.embed(table) for table in tables]
    means = [model.embed(table, mean=True) for table in tables]
    cosines = model_cosines(*means)
    yield "embed", cosine_similarity(*summaries)
    yield "model", cosines
    yield "blend", blend(tfidf, cosines, MODEL_WEIGHTS[task])
    if choices:
        yield "embed, centred", model_cosines(*summaries)
        yield "model, not centred", cosine_similarity(*means)
        yield "model, whitened", cosine_similarity(*map(PCA(0.999, whiten=True).fit(means[1]).transform, means))
        yield from ((f"blend at {weight}", blend(tfidf, cosines, weight)) for weight in WEIGHTS)


def measure(study: Study, split: str, seed: int | None, test: bool, choices: bool) -> dict[str, list[np.ndarray]]:
    """Each query's precision, by measure and seed."""
    queries, bank = read_parts(study, split, "test" if test else "valid", "train")
    by_concept = bank["concept"].null_count < len(bank)
    if not by_concept and study.params.data.task != "word":
        raise SystemExit(f"The training problems of {study.root} have no concepts.")
    tables = [table.filter([label is not None for label in labels_of(table, by_concept)]) for table in (queries, bank)]
    _, labels = np.unique([label for table in tables for label in labels_of(table, by_concept)], return_inverse=True)
    asked, known = np.split(labels, [len(tables[0])])
    print(f"{len(asked):,} {'test' if test else 'validation'} queries, {len(known):,} training problems, ", end="")
    print(f"{labels.max() + 1} {'concepts' if by_concept else 'templates'}, split {split}\n")

    precisions = defaultdict(list, chance=[100 * np.bincount(known, minlength=labels.max() + 1)[asked] / len(known)])

    def note(name: str, scores: np.ndarray) -> None:
        nearest = torch.from_numpy(scores).topk(TOP).indices.numpy()
        precisions[name].append(100 * (known[nearest] == asked[:, None]).mean(axis=1))

    terms = [Terms.of(table["text"].to_pylist()) for table in tables]
    note("tfidf", tfidf := np.ascontiguousarray(tfidf_cosines(*map(term_counts, terms))))
    for name, scores in other_tfidfs(tables, terms) if choices else ():
        note(name, scores)
    for cell in study.cells(split):
        if seed not in (None, cell.seed):
            continue
        model, task = load_model(study.run(cell) / "model")
        if isinstance(model, NeuralModel):
            for name, scores in by_model(model, task, tables, tfidf, choices):
                note(f"{cell.model}: {name}", scores)
    return precisions


def contrast(first: list[np.ndarray], second: list[np.ndarray]) -> str:
    """A paired t-test over queries, each with its mean over seeds."""
    gaps = np.mean(first, axis=0) - np.mean(second, axis=0)
    result = ttest_1samp(gaps, 0)
    low, high = result.confidence_interval()
    return f"{gaps.mean():+.1f} ({low:+.1f} to {high:+.1f}), p " + (
        "< 0.001" if result.pvalue < 0.001 else f"= {result.pvalue:.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", type=Path)
    parser.add_argument("--split", help="the default is the study's last")
    parser.add_argument("--seed", type=int, help="the default is all of them")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--choices", action="store_true")
    either.add_argument("--test", action="store_true")
    options = parser.parse_args()
    torch.set_num_threads(1)
    study = Study(options.study)
    split = options.split or study.params.split.names[-1]
    precisions = measure(study, split, options.seed, options.test, options.choices)

    print(f"| measure | precision at {TOP} | 95% interval | each seed | against tfidf | against {BASELINE} |")
    print("| --- | ---: | --- | --- | --- | --- |")
    for name, seeds in precisions.items():
        low, high = ttest_1samp(np.mean(seeds, axis=0), 0).confidence_interval()
        rivals = "tfidf", f"{BASELINE}: {name.partition(': ')[2]}"
        cells = [name, f"{np.mean(seeds):.1f}", f"{low:.1f} to {high:.1f}"]
        cells += [", ".join(f"{seed.mean():.1f}" for seed in seeds) if len(seeds) > 1 else ""]
        cells += [contrast(seeds, precisions[each]) if each in precisions and each != name else "" for each in rivals]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
