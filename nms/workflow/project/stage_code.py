"""The first stage in a checkout: writes a digest of the code that each script in `stages/` runs.

DVC follows no imports. The stages could list these paths themselves, but that doubles `dvc.lock`, which DVC
parses and rewrites after every stage.
"""

from pathlib import Path

from nms.storage import PACKAGE, digest_of_files, write_text

STAGE = "code"
DIGESTS = Path("artifacts/code")

_EVERY_STAGE = {"__init__.py", "config.py", "errors.py", "stage.py", "storage.py", "study.py"}
_READING = {"tex", "reading", "grading", "data"}
_MODELS = {*_READING, "compiling.py", "determinism.py", "models"}
_PLANNING = {*_MODELS, "training", "programs", "topics", "caches.py", "planner"}
_REPORTING = {"caches.py", "evaluation", "reporting"}
_TRACKING = {"provenance.py", "workflow/__init__.py", "workflow/tracking"}
_CODE = {
    "parse": {*_READING, "topics"},
    "graph": _READING,
    "split": {"data"},
    "embed": {*_READING, "compiling.py", "determinism.py", "models/__init__.py", "models/embeddings"},
    "search": _PLANNING,
    "explore": {*_PLANNING, "ready/model.json"},
    "tune": {*_MODELS, "training", "provenance.py"},
    "train": {*_MODELS, "training", *_TRACKING},
    "evaluate": {*_READING, "champion.py", "compiling.py", "caches.py", "topics", "evaluation"},
    "report": _REPORTING,
    "page": {*_MODELS, *_REPORTING},
    "track": {*_TRACKING, "champion.py", "reporting"},
}


def code_of(script: str) -> list[Path]:
    return [PACKAGE / name for name in sorted(_EVERY_STAGE | _CODE[script])]


if __name__ == "__main__":
    for script in _CODE:
        write_text(DIGESTS / script, digest_of_files(*code_of(script)) + "\n")
