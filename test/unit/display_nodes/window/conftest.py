import os
from unittest import mock

import pytest

from support.windows import Visitor


@pytest.fixture
def visit():
    """`visit(game, {"keys.p1_a": "x"})` opens a window on SDL's dummy driver."""
    opened = []

    def visit(game=None, settings=None):
        opened.append(Visitor(game, settings or {}))
        return opened[-1]

    # The window leaves SDL's hints in the environment, and they must not reach other tests.
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        yield visit
    for visitor in opened:
        visitor.window.close()
