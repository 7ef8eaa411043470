"""How good or bad the emulated radios are."""

from dataclasses import replace

from duocade_kit import Duration, Number
from duocade_kit.rng import MAX_SEED
from input_nodes.xbee import parameters

_HOUR_MS = 3_600_000

BAUD = replace(parameters.BAUD, about="both radios' serial speed; auto follows each driver")
API_MODE = Number("api_mode", 2, "both radios' AP setting; 0 is transparent", low=0, high=2)
DELAY = Duration("delay", 10, "the least time that a packet spends in the air", low=0, high=2000)
JITTER = Duration("jitter", 0, "the most that is added to that, at random", low=0, high=2000)
LOSS = Number("loss_percent", 0, "packets lost, in each direction", low=0, high=100)
DUPLICATES = Number("duplicate_percent", 0, "packets that arrive twice", low=0, high=100)
OUTAGE_EVERY = Duration(
    "outage_every", 0, "the clear time before each outage; 0 for none", low=0, high=_HOUR_MS
)
OUTAGE_LENGTH = Duration("outage_length", 2000, "how long each lasts", low=0, high=_HOUR_MS)
RSSI = Number("rssi", -45, "the signal strength that they report, in dBm", low=-110, high=-1)
SEED = Number("air_seed", 0, "decides which packets suffer", low=0, high=MAX_SEED)

PARAMETERS = (
    BAUD, API_MODE, DELAY, JITTER, LOSS, DUPLICATES, OUTAGE_EVERY, OUTAGE_LENGTH, RSSI, SEED,
)  # fmt: skip
