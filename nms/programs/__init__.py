"""Short programs of general operations over a problem's formulas and quantities. See docs/programs.md."""

from nms.programs.pool import Outcome, Pool, find_programs
from nms.programs.steps import Step, program_lines, program_of

__all__ = ["Outcome", "Pool", "Step", "find_programs", "program_lines", "program_of"]
