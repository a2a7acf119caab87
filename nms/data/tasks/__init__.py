"""The kinds of problem, by the names that `data.task` takes."""

from nms.data.tasks.base import Task
from nms.data.tasks.formula import FormulaTask
from nms.data.tasks.word import WordTask

TASKS: dict[str, Task] = {"formula": FormulaTask(), "word": WordTask()}

__all__ = ["TASKS", "Task"]
