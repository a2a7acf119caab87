"""Writes a file and reads it as a bank."""

import pytest

from nms.data.files import read_bank
from nms.errors import NMSError


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="bank.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(saved_as))
        return read_bank(tmp_path / name, **options)

    return write_and_read


@pytest.fixture
def refusal(read):
    def message(*arguments, **options):
        with pytest.raises(NMSError) as error:
            read(*arguments, **options)
        return str(error.value)

    return message
