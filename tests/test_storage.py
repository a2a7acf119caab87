import pytest

from nms.storage import atomic, digest_of_files, write_text


@pytest.mark.parametrize("is_folder", [False, True])
def test_a_failed_write_leaves_the_old_content_and_no_scraps(is_folder, tmp_path, contents):
    target = tmp_path / "out"
    write_text(target / "inner" if is_folder else target, "old")
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt), atomic(target) as partial:
        write_text(partial / "inner" if is_folder else partial, "new")
        raise KeyboardInterrupt
    assert contents(tmp_path) == before


def test_a_folder_is_replaced_whole_and_a_killed_writers_scraps_are_not_taken_in(tmp_path, contents):
    write_text(tmp_path / "out" / "old", "old")
    write_text(tmp_path / ".out.partial" / "scrap", "scrap")
    with atomic(tmp_path / "out") as partial:
        write_text(partial / "new", "new")
    assert contents(tmp_path) == {"out/new": b"new"}


def test_a_digest_follows_names_and_contents_but_not_the_location(tmp_path):
    for folder, name, text in [("a", "x", "1"), ("moved", "x", "1"), ("renamed", "y", "1"), ("edited", "x", "2")]:
        write_text(tmp_path / folder / name, text)
    first, moved, *others = (digest_of_files(tmp_path / folder) for folder in ("a", "moved", "renamed", "edited"))
    assert first == moved
    assert first not in others


def test_a_file_does_not_take_a_folders_place(tmp_path, contents):
    write_text(tmp_path / "out" / "kept", "kept")
    with pytest.raises(OSError):
        write_text(tmp_path / "out", "new")
    assert contents(tmp_path) == {"out/kept": b"kept"}
