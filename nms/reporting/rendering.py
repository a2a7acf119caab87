"""Fills the templates of every page. They escape all text, and know how to typeset it."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from nms import __version__
from nms.evaluation.wording import counted
from nms.reporting.mathml import mathml
from nms.reporting.typesetting import language_of, typeset_line, typeset_text, typeset_words

# HTML allows none of these, and spreadsheets hold them all the same.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"count": "{:,}".format, "counted": counted, "language": language_of}
    templates.filters |= {"text": typeset_text, "line": typeset_line, "words": typeset_words, "formula": mathml}
    templates.filters["percent"] = lambda share: f"{min(int(100 * share), 99)}%"  # Nothing here is certain.
    templates.globals["version"] = __version__
    return templates


_shared_environment = cache(environment)


def rendered(template: str, templates: Environment | None = None, /, **content: Any) -> str:
    return _CONTROLS.sub("�", (templates or _shared_environment()).get_template(template).render(content)) + "\n"
