import pytest

from support.radio import on_ptys


@pytest.fixture
def plug_in(tmp_path):
    """`plug_in(air)` puts its radios on pseudo-terminals."""
    made = []
    yield lambda air: made.append(on_ptys(air, tmp_path)) or made[-1]
    for each in made:
        each.close()
