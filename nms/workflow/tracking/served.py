"""The entry point of a logged model. MLflow stores this file with the model, and runs it on loading."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc import PythonModel, PythonModelContext


class ServedSolver(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        from nms.solver import Solver  # Logging a model runs this file too, and should not load torch.

        self.solver = Solver(Path(context.artifacts["model"]))
        # Kernels compile and workers start on first use, which no request should wait for.
        self.solver.solve("What is $1+2$?", keep_going=True)

    def predict(self, context: PythonModelContext, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        """Problems, as a table's one column -> a row for each solution. MLflow turns a list into that table."""
        from nms.solver import Solution

        texts = model_input.iloc[:, 0].fillna("") if len(model_input.columns) else []
        solutions = self.solver.solve(texts, guess=bool((params or {}).get("guess")), keep_going=True)
        rows = [vars(each) | {"steps": list(each.steps)} for each in solutions]
        return pd.DataFrame(rows, columns=[field.name for field in fields(Solution)])


set_model(ServedSolver())
