import pytest

from support.reader import Reader


@pytest.fixture
def reader(tmp_path, monkeypatch):
    with Reader(tmp_path, monkeypatch) as reader:
        yield reader
