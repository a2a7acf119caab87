"""A made-up book in OpenStax's markup, served from 127.0.0.1."""

import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from nms import NMSError
from nms.data.sources.openstax import Bundle, checksum_of, read_openstax

NAMES = 'xmlns="http://cnx.rice.edu/cnxml" xmlns:m="http://www.w3.org/1998/Math/MathML"'


def math(inner):
    return f"<m:math>{inner.replace('<', '<m:').replace('<m:/', '</m:')}</m:math>"


def exercise(name, question, answer=None):
    solution = f"<solution><para>{answer}</para></solution>" if answer else ""
    return f'<exercise id="{name}"><problem><para>{question}</para></problem>{solution}</exercise>'


def module(title, *content):
    return f"<document {NAMES}><title>{title}</title><content>{''.join(content)}</content></document>".encode()


HALF = math("<mfrac><mn>3</mn><mn>6</mn></mfrac><mo>.</mo>")
FILES = {
    "collections/toy.collection.xml": b'<c xmlns="c"><module document="m1"/><s><module document="m2"/></s></c>',
    "modules/m1/index.cnxml": module(
        "Halving",
        f"<example>{exercise('worked', 'Halve 8.', 'First think of twice four.')}</example>",
        f'<note class="try">{exercise("try", f"Reduce {HALF}", "1/2")}</note>',
        "<section><para>In the following exercises, halve.</para>",
        exercise("even", "12"),
        exercise("odd", "<span>ⓐ</span> 14, <span>ⓑ</span> $18", "<span>ⓐ</span> 7 <span>ⓑ</span> $9"),
        exercise("drawn", '<media><image src="a.png"/></media>', "3"),
        '<para><emphasis effect="bold">Everyday halves</emphasis></para>',
        exercise("story", "Half of 6 m<sup>2</sup> is paved. How much?", "3"),
        exercise("essay", "Why halve?", "Answers will vary."),
        "</section>",
    ),
    "modules/m2/index.cnxml": module(
        "Doubling",
        '<section class="review-exercises"><section><title><link document="m1">Halving</link></title>',
        exercise("review", "Halve 30.", "15"),
        exercise("again", "Halve 30.", "15"),
        f'</section></section><section class="practice-test">{exercise("mixed", "Double 2.", "4")}</section>',
    ),
}


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    for name, content in FILES.items():
        (path := tmp_path / "site/toy/abc" / name).parent.mkdir(parents=True)
        path.write_bytes(content)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("NMS_DATA_DIR", str(tmp_path / "cache"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Bundle("toy", "abc", ("toy",), checksum_of(FILES), f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def test_each_answered_exercise_is_a_problem_with_its_instruction_or_is_skipped_with_a_reason(bundle):
    bank = read_openstax(bundle)
    assert [(each.id, each.text, each.answer) for each in bank.problems] == [
        ("openstax-m1-try", r"Reduce $\frac{3}{6}$.", "1/2"),
        ("openstax-m1-odda", "In the following exercises, halve. 14", "7"),
        ("openstax-m1-oddb", r"In the following exercises, halve. \$18", r"\$9"),
        ("openstax-m1-story", "Half of 6 m^{2} is paved. How much?", "3"),
        ("openstax-m2-review", "Halve 30.", "15"),
    ]
    assert {each.place.rpartition("-")[2]: each.reason for each in bank.skipped} == {
        "drawn": "it needs a picture",
        "essay": "the answer may vary",
        "again": "it repeats an earlier exercise",
        "mixed": "it is in a test or review of several sections",
    }


def test_a_review_exercise_falls_in_the_part_of_the_section_that_it_reviews(bundle):
    [(section, part)] = {(each.concept, each.part) for each in read_openstax(bundle).problems}
    assert section == "Halving"
    assert part in ("train", "valid", "test")


def test_the_books_are_downloaded_once_into_one_archive(bundle, tmp_path):
    assert bundle.files() == FILES
    assert replace(bundle, host="").files() == FILES
    assert [path.name for path in (tmp_path / "cache").rglob("*.*")] == ["toy.tar.xz"]


def test_files_that_differ_are_neither_kept_nor_read(bundle, tmp_path):
    other = replace(bundle, checksum="0" * 64)
    with pytest.raises(NMSError, match=r"download of .* does not match"):
        other.files()
    assert not (tmp_path / "cache").exists()
    bundle.files()
    with pytest.raises(NMSError, match="is damaged"):
        other.files()
    archive = tmp_path / "cache/openstax/toy.tar.xz"
    archive.write_bytes(archive.read_bytes()[:200])
    with pytest.raises(NMSError, match="Delete it to download it again"):
        bundle.files()
