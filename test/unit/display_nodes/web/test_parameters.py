import pytest

from display_nodes.web.parameters import LISTEN
from duocade_kit import BadInput


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8080", "127.0.0.1:8080"),
        (" LocalHost:0 ", "127.0.0.1:0"),
        ("0.0.0.0:8080", "0.0.0.0:8080"),
        ("[0:0::1]:80", "[::1]:80"),
        ("", ""),
    ],
)
def test_it_listens_on_loopback_unless_an_address_is_given(typed, meant):
    assert LISTEN.parse(typed) == meant


@pytest.mark.parametrize(
    "typed", ["65536", "-1", "0.0.0.0", "pi:80", "http://0.0.0.0:80", "::1:80"]
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(BadInput, match=r"such as 0\.0\.0\.0:8080"):
        LISTEN.parse(typed)
