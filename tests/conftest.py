"""Small seeded problems, models and studies."""

import os

import numpy as np
import pytest
import torch

from nms.config import TrainParams
from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.tables import side_by_side
from nms.data.task import READINGS, TASKS
from nms.data.vocabulary import Vocabulary
from nms.embeddings.vectors import TokenVectors
from nms.models.base import TrainingData
from nms.models.table import make_model
from nms.training.loop import Loop, reproducible

NEURAL = ["seq2seq-gru", "seq2seq-bigru", "seq2seq-rmc", "seq2seq-attn", "transformer", "nms-f", "nms"]

# No test may reach a store or a study of whoever runs it.
for variable in ("MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI", "DVC_ROOT"):
    os.environ.pop(variable, None)
torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(params=NEURAL)
def neural_name(request):
    return request.param


@pytest.fixture(scope="session")
def table_of():
    """Problems, or (text, answer) pairs, as a parsed table with their graphs."""

    def table_of(problems):
        problems = [each if isinstance(each, Problem) else Problem(str(n), *each) for n, each in enumerate(problems)]
        task = TASKS["formula"]
        return side_by_side(task.parse(problems), task.graph([problem.text for problem in problems]))

    return table_of


@pytest.fixture(scope="session")
def data_of():
    """Training data with random vectors, which validates on its training problems unless given others."""

    def data_of(train, valid=None, size=32):
        vectors = {}
        for reading in READINGS:
            vocabulary = Vocabulary.fit(train[reading])
            values = np.random.default_rng(0).normal(size=(len(vocabulary), size)).astype(np.float32)
            vectors[reading] = TokenVectors(vocabulary, values)
        return TrainingData(train, train if valid is None else valid, vectors)

    return data_of


@pytest.fixture(scope="session")
def twenty(table_of, data_of):
    return data_of(table_of(generate(20, seed=1)))


@pytest.fixture(scope="session")
def untrained():
    def untrained(name, data, **settings):
        model = make_model(name, settings)
        model.prepare(data, init_std=None)
        model.network.eval()
        return model

    return untrained


@pytest.fixture(scope="session")
def trained():
    def trained(name, data, settings=None, seed=0, checkpoint=None, on_epoch=None, **params):
        params = TrainParams(**{"learning_rate": 0.01, "init_std": None, "device": "cpu", **params})
        loop = Loop(params, seed, checkpoint=checkpoint, on_epoch=on_epoch)
        with reproducible(seed, threads=1):
            model = make_model(name, settings or {})
            model.fit(data, loop)
        return model, loop.history

    return trained
