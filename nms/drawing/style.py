"""The sizes and colours of a picture, in points."""

from typing import Any

NODE_HEIGHT = 29
LABEL_SIZE, CAPTION_SIZE, ROLE_SIZE = 13, 10, 7
MUTED = "#4d545c"
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}

# Mostly Okabe and Ito's colours for the colour-blind.
VARIABLE_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#332288", "#777700", "#56b4e9")
LINES: dict[str, dict[str, Any]] = {
    "child": {"color": "#24292f", "linewidth": 1.1, "linestyle": "-"},
    "brother": {"color": "#6e7781", "linewidth": 1.2, "linestyle": ":"},
    "relative": {"color": VARIABLE_COLOURS[0], "linewidth": 1.4, "linestyle": "--"},
}
FILLS = {
    "variable": "#ffe8cc",
    "number": "#dcf2dc",
    "relation": "#ebdff7",
    "operator": "#d9eafb",
    "group": "#eceff2",
    "text": "#ffffff",
}
_KINDS = {
    "variable": "variable",
    "number": "number constant",
    "relation": "relation connective",
    "group": "bracket list environment run",
    "text": "text symbol",
}


def kind_of(attribute: str) -> str:
    """There are too many attributes for a colour each."""
    return next((kind for kind, attributes in _KINDS.items() if attribute in attributes.split()), "operator")
