from itertools import pairwise, product

import pyarrow as pa
import pytest

from nms import NMSError
from nms.config import SplitParams
from nms.data.splits import make_split

TEXTS = [f"Add {number} to $x$." for number in range(4000)]


def split(name, texts=TEXTS, parts=None, published=None, **params):
    table = pa.table({"id": [str(n) for n in range(len(texts))], "text": texts, "part": parts or [None] * len(texts)})
    table = table.append_column("fold", pa.array(published or [None] * len(texts)))
    return {part: set(map(int, ids)) for part, ids in make_split(table, name, SplitParams(**params)).items()}


@pytest.mark.parametrize("share", [60, 90])
def test_every_problem_is_in_one_part_and_the_parts_have_their_shares(share):
    parts = split(str(share))
    assert sorted(number for ids in parts.values() for number in ids) == list(range(4000))
    assert len(parts["test"]) / 4000 == pytest.approx(1 - share / 100, abs=0.02)
    assert len(parts["valid"]) / (4000 - len(parts["test"])) == pytest.approx(0.1, abs=0.02)


def test_ratios_nest_so_the_smallest_share_has_seen_no_ratios_test_problems():
    for smaller, larger in pairwise(split(name) for name in ("60", "70", "80", "90")):
        assert smaller["train"] < larger["train"]
        assert smaller["valid"] < larger["valid"]
        assert smaller["test"] > larger["test"]


def test_added_rows_move_no_old_one_but_another_seed_does():
    assert split("80", TEXTS[:1000]) == {part: ids & set(range(1000)) for part, ids in split("80").items()}
    assert split("80", seed=1) != split("80")


def test_repeats_share_a_part_whatever_their_spacing():
    parts = split("60", TEXTS[:200] + [text.replace(" ", "  ") for text in TEXTS[:200]])
    assert all({number % 200 + shift for number in ids for shift in (0, 200)} == ids for ids in parts.values())


def test_grouped_splits_keep_problems_together_that_differ_only_in_numbers():
    texts = [f"Add {number} to {'x' * pattern}." for pattern in range(100) for number in (1, 2.5, 30)]
    assert all(len(ids) == 3 * len({n // 3 for n in ids}) for ids in split("60", texts, grouped=True).values())
    assert any(len(ids) != 3 * len({n // 3 for n in ids}) for ids in split("60", texts).values())


def test_an_official_split_is_kept_and_gets_validation_problems_only_if_it_has_none():
    given = split("official", TEXTS[:5], ["train", "test", "valid", "train", "test"])
    assert given == {"train": {0, 3}, "valid": {2}, "test": {1, 4}, "unused": set()}
    carved = split("official", parts=["train", "test"] * 2000)
    assert carved["train"] | carved["valid"] == set(range(0, 4000, 2))
    assert len(carved["valid"]) == pytest.approx(200, abs=40)


def test_a_share_of_the_official_split_thins_training_alone():
    whole, quarter = (split(name, parts=["train", "test"] * 2000) for name in ("official", "official-25"))
    assert (quarter["valid"], quarter["test"]) == (whole["valid"], whole["test"])
    assert quarter["train"] | quarter["unused"] == whole["train"]
    assert len(quarter["train"]) / len(whole["train"]) == pytest.approx(0.25, abs=0.03)


def test_too_few_problems_or_no_official_split_is_a_clear_error():
    with pytest.raises(NMSError, match="of 2 problems leaves no"):
        split("80", TEXTS[:2])
    with pytest.raises(NMSError, match=r"no place for 1 problems \(first: 1\)"):
        split("official", TEXTS[:3], ["train", None, "test"])


def test_folds_test_every_problem_once_and_keep_groups_together():
    texts = [
        f"{name} {'adds' if n % 2 else 'ADDS'} {n}"
        for name in map("".join, product("abcdef", repeat=3))
        for n in range(4)
    ]
    folds = [split(f"fold{fold}", texts, grouped=True, folds=3) for fold in range(3)]
    assert sorted(number for parts in folds for number in parts["test"]) == list(range(len(texts)))
    for parts in folds:
        assert sum(len({number // 4 for number in ids}) for ids in parts.values()) == len(texts) // 4


def test_a_sources_own_folds_are_used_unless_groups_or_another_count_are_asked_for():
    published = [number // 2000 for number in range(4000)]
    assert split("fold1", published=published, folds=2)["test"] == set(range(2000, 4000))
    assert split("fold1", published=published, folds=4) == split("fold1", folds=4)
