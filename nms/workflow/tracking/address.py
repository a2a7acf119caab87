"""Where a study's MLflow store is: at MLFLOW_TRACKING_URI if set, else in SQLite in the study's state folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import mlflow
from mlflow.exceptions import MlflowException
from sqlalchemy import make_url
from sqlalchemy.exc import SQLAlchemyError

from nms.errors import NMSError
from nms.storage import sqlite_uri
from nms.study import Study

_DATABASE = re.compile(r"(sqlite|postgresql|mysql|mssql)(\+\w+)?://")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def tracking_uri(study: Study) -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or sqlite_uri(study.mlflow_database)


def is_database(uri: str) -> bool:
    """A database is reached with no server between, so the study says where the artifacts go."""
    return _DATABASE.match(uri) is not None


def is_own(study: Study, uri: str) -> bool:
    """However the address is spelt."""
    return uri.startswith("sqlite") and Path(make_url(uri).database or "").resolve() == study.mlflow_database.resolve()


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)


@contextmanager
def tracking_at(uri: str) -> Iterator[None]:
    """Points MLflow's module-level functions at `uri`, and afterwards back to where the caller had them."""
    before = mlflow.get_tracking_uri() if mlflow.is_tracking_uri_set() else None
    # Setting an address that came from the environment would pin it for the rest of the process.
    if uri != before:
        mlflow.set_tracking_uri(uri)
    try:
        yield
    except (MlflowException, SQLAlchemyError) as error:
        raise NMSError(without_credentials(f"MLflow at {uri}: {error}")) from error
    except ModuleNotFoundError as error:  # A database's driver.
        raise NMSError(without_credentials(f"MLflow at {uri} needs the package {error.name}. Install it.")) from error
    finally:
        if uri != before:
            mlflow.set_tracking_uri(before)  # type: ignore[arg-type]  # None unsets it.
