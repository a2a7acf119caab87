"""A story's sentences. In Chinese, where commas part whole statements, its clauses."""

import re

from nms.tex.symbols import CHINESE

_BREAK = re.compile(rf"(?<=[.?!])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)\s+|(?<=[，。；？])|(?<=[{CHINESE}][．,.])")


def clauses_of(text: str) -> list[str]:
    """Each keeps its closing mark. There is always one."""
    return [each.strip() for each in _BREAK.split(text) if each.strip()] or [text]
