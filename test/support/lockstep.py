"""A whole match in lockstep, played by what the screen shows, and the same moves under `run`."""

from duocade_kit import time_of
from support.processes import DUOCADE, Process

MATCH = {"game": "space_invaders", "seed": "13", "options": "speed=300 fire_rate=400"}
WIDTH = 128


def play_to_the_end(player, ticks=10):
    """Aim at the fullest column and fire, until the match is over. Give the moves as a script."""
    rows, state, fire = ["seconds,control,value"], player.step(0), 0
    while not state.over:
        sky = player.screen.lcd[8 * WIDTH : 48 * WIDTH]
        column = max(range(WIDTH), key=lambda x: sky[x::WIDTH].count(255))
        moves = {"dial": column * 4095 // (WIDTH - 1), "p1_a": (fire := 1 - fire)}
        seconds = time_of(state.tick + 1) / 1e6
        rows += [f"{seconds:.6f},{control},{value}" for control, value in moves.items()]
        state = player.step(ticks, **moves)
    return "\n".join(rows)


def run_gives(script, folder):
    (folder / "moves.csv").write_text(script)
    flags = ["--seed", MATCH["seed"], "--seconds", 3600, "--script", folder / "moves.csv"]
    flags += [f"--set={option}" for option in MATCH["options"].split()]
    run = Process(DUOCADE, "run", MATCH["game"], *flags, "--json")
    try:
        return run.result()
    finally:
        run.end()
