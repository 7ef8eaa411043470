"""CSV tables, as people type them and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from duocade_engine.files.text import at_line, read_text
from duocade_kit.errors import BadInput

SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # lines that are not comments
# What a spreadsheet saves for a failed formula, such as #N/A or #DIV/0!, or for a narrow column.
_ERROR_CELL = re.compile(
    rf"(#(N/?[ABDV]|[A-Z¡¿À-Þ/0]+[!?])|#{{3,}}) *[{SEPARATORS}] *[^\s{SEPARATORS}]"
)


@dataclass(frozen=True)
class CsvTable:
    rows: list[tuple[int, dict[str, str]]]  # each with its line; cells by their column's name
    comments: list[tuple[int, str]]  # the lines that start with "#", less that mark


def read_csv(path: Path, columns: Sequence[str], *, limit_mib: int) -> CsvTable:
    """Read the table whose header has those columns, in any order and letter case.

    A title above the header and empty rows are skipped. With no header, the columns are taken
    in the order given.
    """
    lines = read_text(path, limit_mib=limit_mib).split("\n")
    plain = (number for number, line in enumerate(lines) if not line.lstrip('"').startswith("#"))
    top = next(islice(plain, _HEADER_WITHIN, None), len(lines))
    separator, header_line, header = _find_header(path, lines[:top], columns)
    sheet = CsvTable([], [])
    for line, cells in _records(path, lines, separator):
        if _is_comment(separator.join(cells)):
            sheet.comments.append((line, separator.join(cells)[1:].strip()))
        elif line > header_line and _names(cells) != header:
            if cells[0].startswith("#"):
                raise BadInput(f"{path}, line {line}: {cells[0]} is a spreadsheet's error")
            if len(cells) > len(header):
                raise BadInput(
                    f"{path}, line {line}: there are {len(cells)} cells for {len(header)} columns"
                    + ("; write decimals with a point" if separator == "," else "")
                )
            padded = cells + [""] * len(header)
            sheet.rows.append((line, dict(zip(header, padded, strict=False))))
    return sheet


def _is_comment(line: str) -> bool:
    return line.startswith("#") and not _ERROR_CELL.match(line)


def _records(path: Path, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, trimmed, with the line on which it ends."""
    # A quotation mark in a comment must not open a cell.
    quiet = (f'"{x.replace(chr(34), chr(34) * 2)}"' if _is_comment(x) else x for x in lines)
    reader = csv.reader((f"{line}\n" for line in quiet), delimiter=separator, skipinitialspace=True)
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, [cells[0].rstrip(separator + " "), *cells[1:]]
    except csv.Error as error:
        raise BadInput(f"{path}, line {reader.line_num}: {error}") from None


def _names(cells: list[str]) -> list[str]:
    """Reduce a header such as " Seconds (s)" to its name."""
    return [re.sub(r"\s*[(\[].*", "", cell).casefold() for cell in cells]


def _find_header(path: Path, top: list[str], columns: Sequence[str]) -> tuple[str, int, list[str]]:
    """Give the separator, the header's line and its names."""
    rows = [
        (separator, line, _names(cells))
        for separator in SEPARATORS
        for line, cells in _records(path, top, separator)
        if not _is_comment(separator.join(cells))
    ]
    if not rows:
        raise BadInput(f"{path}: there is no table; it needs the columns {', '.join(columns)}")
    separator, line, names = max(rows, key=lambda row: (len({*row[2]} & {*columns}), -row[1]))
    if len({*names} & {*columns}) > 1:
        with at_line(path, line):
            for column in columns:
                if names.count(column) != 1:
                    problem = "twice" if column in names else "nowhere"
                    raise BadInput(f"the column {column!r} is {problem} in the header")
        return separator, line, names
    # Commas may be decimal, so they are the last to be taken for separators.
    for separator, _, cells in sorted(rows, key=lambda row: (row[1], row[0] == ",")):
        if len(cells) == len(columns):
            return separator, 0, list(columns)
    raise BadInput(f"{path}, line {rows[0][1]}: expected the columns {', '.join(columns)}")
