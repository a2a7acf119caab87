"""OpenStax's textbooks: the exercises that have a short printed answer, split by section."""

import hashlib
import io
import re
import tarfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from tqdm import tqdm

from nms.data.problem import Bank, Part, Problem, Skipped
from nms.data.sources.cache import CACHE_VARIABLE, cache_folder, download
from nms.data.sources.cnxml import PICTURE, TABLE, UNREAD, Exercise, exercises_in
from nms.data.splits import place
from nms.errors import NMSError
from nms.storage import atomic

TEST_SHARE = VALIDATION_SHARE = 0.15
MOST_WORDS, MOST_CHARACTERS = 10, 200  # Of a short answer.


@dataclass(frozen=True)
class Bundle:
    """A repository of books. The commits are the last under CC BY 4.0, and `checksum` is of the files that are read."""

    name: str
    commit: str
    books: tuple[str, ...]
    checksum: str
    host: str = "https://raw.githubusercontent.com/openstax"

    def files(self) -> dict[str, bytes]:
        """The cache holds them as one archive, since they are hundreds."""
        path = cache_folder() / "openstax" / f"{self.name}.tar.xz"
        if not path.exists():
            self._download(path)
        remedy = f"Delete it to download it again, or set {CACHE_VARIABLE} to a folder that holds a sound copy."
        try:
            with tarfile.open(path) as archive:
                held = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
            files = self._gathered(held.__getitem__)
        except (OSError, EOFError, KeyError, tarfile.TarError, ElementTree.ParseError) as error:
            raise NMSError(f"{path} cannot be read ({error!r}). {remedy}") from error
        if checksum_of(files) != self.checksum:
            raise NMSError(f"{path} is damaged: it does not match its checksum. {remedy}")
        return files

    def _gathered(self, read: Callable[[str], bytes]) -> dict[str, bytes]:
        files = {name: read(name) for name in map(_collection, self.books)}
        modules = sorted({module for collection in files.values() for module in _modules_in(collection)})
        names = tqdm([_module(each) for each in modules], self.name, leave=False, unit=" files", disable=None, delay=1)
        return files | {name: read(name) for name in names}

    def _download(self, path: Path) -> None:
        address = f"{self.host}/{self.name}/{self.commit}"
        with TemporaryDirectory() as folder:
            files = self._gathered(lambda name: download(f"{address}/{name}", Path(folder, name), path).read_bytes())
        if checksum_of(files) != self.checksum:
            raise NMSError(f"The download of {address} does not match its checksum. Try again.")
        with atomic(path) as partial, tarfile.open(partial, "w:xz") as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))


BUNDLES = {
    "openstax-algebra": Bundle(
        "osbooks-prealgebra-bundle",
        "77a933c672e9c48c746eb802d588a9a7ddfd6e0d",
        ("prealgebra-2e", "elementary-algebra-2e", "intermediate-algebra-2e"),
        "f5d95232234de2ab7447648d0dcc32e214d9d6cbdbe8b69668bb2829e736ca2b",
    ),
    "openstax-precalculus": Bundle(
        "osbooks-college-algebra-bundle",
        "4922e46ebc04326979e19392ccc2384cb8b9076c",
        ("algebra-and-trigonometry-2e", "precalculus-2e"),
        "8b5176006bce4c4b6d806875b3aceabb935bcb04b0b1e5a94981f5fa2963bf3f",
    ),
    "openstax-statistics": Bundle(
        "osbooks-introductory-statistics-bundle",
        "50ec91749080bb040b57bb40c34337cacc994cba",
        ("introductory-statistics-2e",),
        "5eecce29f5372883d7e06f27ea1ecbc1de16c8543df4fa30e6609e71196508f0",
    ),
}


def read_openstax(bundle: Bundle) -> Bank:
    """A problem's concept is its section. A review exercise belongs to the section that it reviews."""
    files, bank = bundle.files(), Bank()
    listed = (module for book in bundle.books for module in _modules_in(files[_collection(book)]))
    modules = {name: ElementTree.fromstring(files[_module(name)]) for name in dict.fromkeys(listed)}
    titles = {name: "".join(root.findall("{*}title")[0].itertext()).strip() for name, root in modules.items()}
    texts: set[str] = set()
    for name, root in modules.items():
        for exercise in exercises_in(root.findall("{*}content")[0]):
            section = titles.get(name if exercise.reviews is None else exercise.reviews)
            problem_id = f"openstax-{name}-{exercise.id}"
            if reason := _fault_in(exercise, section, texts):
                bank.skipped.append(Skipped(f"{bundle.name}, {problem_id}", reason))
            elif section:
                texts.add(exercise.question)
                bank.problems.append(
                    Problem(problem_id, exercise.question, exercise.answer, section, part=_part(section))
                )
    return bank


def checksum_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(files[name]).digest() for name in sorted(files))).hexdigest()


def _part(section: str) -> Part:
    """By title, since the books repeat each other's sections."""
    point = place(section.casefold(), "section", 0)
    return "test" if point < TEST_SHARE else "valid" if point < TEST_SHARE + VALIDATION_SHARE else "train"


def _fault_in(exercise: Exercise, section: str | None, earlier: set[str]) -> str | None:
    _, question, answer, _ = exercise
    words = re.findall(r"[A-Za-z]{2,}", re.sub(r"(?<!\\)\$.*?(?<!\\)\$", "", answer))
    faults = {
        "it is in a test or review of several sections": not section,
        "it needs a picture": PICTURE in question + answer,
        "it needs a table": TABLE in question + answer,
        "a formula in MathML cannot be converted": UNREAD in question + answer,
        "it repeats an earlier exercise": question in earlier,
        "the answer is empty": not answer,
        "the answer may vary": re.search(r"(?i)\b(will|may) vary|answers vary", answer),
        "the answer is not short": len(words) > MOST_WORDS or len(answer) > MOST_CHARACTERS,
    }
    return next((reason for reason, holds in faults.items() if holds), None)


def _modules_in(collection: bytes) -> Iterator[str]:
    return (module.attrib["document"] for module in ElementTree.fromstring(collection).iterfind(".//{*}module"))


def _collection(book: str) -> str:
    return f"collections/{book}.collection.xml"


def _module(name: str) -> str:
    return f"modules/{name}/index.cnxml"
