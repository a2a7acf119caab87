"""The entry point of a logged model. MLflow stores this file with the model, and runs it on loading."""

from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc import PythonModel, PythonModelContext


class ServedSolver(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        from nms.solver import Solver  # Logging a model runs this file too, and should not load torch.

        self.solver = Solver(Path(context.artifacts["model"]))

    def predict(self, context: PythonModelContext, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        """Problems, as a table's one column -> their answers and confidences. MLflow turns a list into that table."""
        solutions = self.solver.solve(model_input.iloc[:, 0])
        return pd.DataFrame([(each.answer, each.confidence) for each in solutions], columns=["answer", "confidence"])


set_model(ServedSolver())
