"""The pages that start a graph, followed from top to bottom."""

import pytest

from support.manual import PAGES, is_live, steps_of


@pytest.mark.parametrize("page", filter(is_live, PAGES))
def test_a_page_works_as_written(page, reader):
    reader.follow(steps_of(page))
    if reader.left_out:
        pytest.skip(f"the rest passed, but {len(reader.left_out)} of its lines need `ros2`")
