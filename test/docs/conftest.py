import importlib

import pytest

from support.manual import ROOT
from support.reader import Reader


@pytest.fixture
def reader(tmp_path, monkeypatch):
    with Reader(tmp_path, monkeypatch) as reader:
        yield reader


@pytest.fixture
def generate(monkeypatch):
    """Give the module docs/generate.py."""
    monkeypatch.syspath_prepend(ROOT / "docs")
    return importlib.import_module("generate")
