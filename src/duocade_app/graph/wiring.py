"""What a plan's parts occupy on each board: the clash check, and the wiring tables."""

import pkgutil
from dataclasses import replace

from duocade_app.graph.plan import Plan
from duocade_app.graph.table import NodeSpec, members, setting_of
from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_parts.pins import Claim, clashes, serial_claims
from input_nodes.xbee.parameters import PORT

BOARDS = ("controller", "display")
RADIOS = {"controller": "xbee_tx", "display": "xbee_rx"}
_WIRED = ("adc", "buttons", "matrix", "graphic_lcd", "text_lcd", "digits", "lamps", "tone", "mp3")


def claims_by_board(plan: Plan) -> dict[str, list[Claim]]:
    """Give the claims on each computer that the plan runs on: `both` is one Pi for everything."""
    if plan.profile == "sim":
        return {}
    # One process that emulates the radio stands for two boards.
    apart = plan.board == "both" and plan.link == "xbee" and plan.profile == "emulated"
    return {
        board: [
            claim
            for member in members(replace(plan, board=board))
            for claim in _claims(member.row, setting_of(plan, member.row.name))
        ]
        for board in (BOARDS if apart else (plan.board,))
    }


def wiring_faults(plan: Plan) -> list[str]:
    """Say, a line for each, what is wanted twice."""
    return [
        f"{clash}; give one of them another"
        + ", or say which board this is with --board" * all(r in clash for r in RADIOS.values())
        for claims in claims_by_board(plan).values()
        for clash in clashes(claims)
    ]


def check_wiring(plan: Plan) -> None:
    """Raise `BadInput` if two parts want the same pin, address or port."""
    if faults := wiring_faults(plan):
        more = f" (`duocade doctor` lists {len(faults) - 1} more)" if faults[1:] else ""
        raise BadInput(faults[0] + more)


def wiring_table(plan: Plan) -> str:
    """Give a Markdown table with a row for each wire."""
    wires = [
        (board, claim.part, claim.label, claim.resource, str(claim.header_pin or ""))
        for board in BOARDS
        if plan.board in ("both", board)
        for claim in claims_by_board(replace(plan, board=board)).get(board, ())
        if claim.wired
    ]
    head = ("Board", "Part", "Signal", "Goes to", "Header pin")
    rows = [tuple(cell.replace("|", r"\|") for cell in wire) for wire in wires]
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    rule = tuple("-" * width for width in widths)
    return "\n".join(
        f"| {' | '.join(map(str.ljust, row, widths))} |" for row in (head, rule, *rows)
    )


def _claims(row: NodeSpec, setting: Setting) -> list[Claim]:
    if row.name in RADIOS.values():
        return serial_claims(row.name, setting(PORT))
    if row.name not in _WIRED:
        return []
    package = row.code.partition(":")[0].rpartition(".")[0]
    claims: list[Claim] = pkgutil.resolve_name(f"{package}.parameters:claims")(setting)
    return claims
