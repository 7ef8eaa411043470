import pytest

from audio_nodes.tone import parameters as tone
from display_nodes.digits import parameters as digits
from display_nodes.lamps import parameters as lamps
from duocade_kit import BadInput
from duocade_parts.pins import (
    HEADER_PINS,
    Pin,
    check_pin,
    clashes,
    gpio_claims,
    i2c_claims,
    serial_claims,
    spi_claims,
)
from input_nodes.adc import parameters as adc
from input_nodes.buttons import parameters as buttons
from support.parts import configured


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ("17", "GPIO17"),
        (" gpio 17", "GPIO17"),
        ("BCM_04", "GPIO4"),
        ("PiFace: 3", "piface3"),
        ("None", "none"),
        ("", "none"),
    ],
)
def test_a_pin_is_read_as_makers_write_it(text, pin):
    assert check_pin(text) == pin


@pytest.mark.parametrize("text", ["28", "-1", "1 7", "pin 11", "piface8", "17, 27", "piface0"])
def test_what_is_no_pin_is_refused_with_the_numbering(text):
    with pytest.raises(BadInput, match=r"^pin must be GPIO0 to GPIO27 \(BCM"):
        Pin("pin", "none", "").parse(text)


def test_the_header_agrees_with_gpiozero():
    header = pytest.importorskip("gpiozero.pins.mock").MockFactory().board_info.headers["J8"].pins
    assert {name: header[place].name for name, place in HEADER_PINS.items()} == {
        name: name for name in HEADER_PINS
    }


def test_a_bus_is_shared_but_a_chip_select_an_address_or_a_port_is_not():
    assert not clashes(spi_claims("a", 0, 0) + spi_claims("b", 0, 1))
    assert not clashes(i2c_claims("a", 1, 0x27) + i2c_claims("b", 1, 0x3F))
    for claims in (
        spi_claims("a", 0, 1) + spi_claims("b", 0, 1),
        i2c_claims("a", 1, 0x27) + i2c_claims("b", 1, 0x27),
        serial_claims("a", "/dev/serial0") + serial_claims("b", "/dev/ttyAMA0"),
    ):
        assert len(clashes(claims)) == 1


def test_the_kernel_holds_a_chip_select_that_nothing_is_wired_to():
    claims = spi_claims("adc", 0, 0)
    assert [claim.header_pin for claim in claims if claim.wired] == [23, 19, 21, 24]
    assert clashes(claims + gpio_claims("tone", [("GPIO7", "sounder")])) == [
        "GPIO7 (header pin 26) is wanted by adc (SPI0 CE1) and by tone (sounder)"
    ]


def test_the_default_wirings_and_buttons_on_the_same_piface_do_not_clash():
    claims = [
        claim for part in (adc, digits, lamps, tone) for claim in part.claims(configured(part))
    ]
    assert not clashes(claims + buttons.claims(configured(buttons, {"pins.p1_a": "piface0"})))


def test_a_pin_with_several_jobs_is_one_claim_that_names_them():
    wiring = {"pins.p1_a": 4, "pins.p1_c": 4, "pins.menu": "4+5", "hold.menu": 2}
    labels = {each.resource: each.label for each in buttons.claims(configured(buttons, wiring))}
    assert labels["GPIO4"] == "held for menu with GPIO5, p1_a, p1_c"


def test_a_pifaces_interrupt_line_is_no_pin_for_anything_else():
    wiring = {"pins.p1_a": "piface0", "pins.p1_b": 25}
    assert clashes(buttons.claims(configured(buttons, wiring))) == [
        "GPIO25 (header pin 22) is wanted by buttons (p1_b) "
        "and by buttons (the PiFace's interrupt line)"
    ]
