"""Architectures that other packages add, through the entry-point group `nms.models`."""

from collections import defaultdict
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from nms.errors import NMSError
from nms.models.base import Model
from nms.storage import digest_of_files

GROUP = "nms.models"


@cache
def plugins() -> dict[str, list[EntryPoint]]:
    """By architecture. None is imported until it is used."""
    found = defaultdict(list)
    for entry in entry_points(group=GROUP):
        found[entry.name].append(entry)
    return dict(found)


def plugin_class(architecture: str) -> type[Model]:
    entry = _entry(architecture)
    try:
        loaded = entry.load()
    except (ImportError, AttributeError) as error:
        raise NMSError(f"The architecture {architecture} cannot be loaded from {entry.value}: {error}") from error
    if not (isinstance(loaded, type) and issubclass(loaded, Model)):
        raise NMSError(
            f"The architecture {architecture} is {entry.value}, which is no subclass of nms.models.base.Model."
        )
    return loaded


def package_of(architecture: str) -> str | None:
    """As a requirement, such as `my-models==1.0`."""
    return _requirement(_entry(architecture)) if architecture in plugins() else None


def digest_of_plugin(architecture: str) -> str:
    """Of its version and of its whole package's source, since an editable install changes without a new version."""
    if architecture not in plugins():
        return ""
    spec = find_spec(_entry(architecture).module.partition(".")[0])
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return f"{package_of(architecture)}+{digest_of_files(*(Path(each) for each in places if each), pattern='*.py')}"


def _entry(architecture: str) -> EntryPoint:
    first, *others = entries = plugins()[architecture]
    if others:
        packages = " and ".join(sorted(map(_requirement, entries)))
        raise NMSError(f"{packages} both add the architecture {architecture}. Rename or uninstall one.")
    return first


def _requirement(entry: EntryPoint) -> str:
    return f"{entry.dist.name}=={entry.dist.version}" if entry.dist else entry.module
