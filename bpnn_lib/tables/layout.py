"""Where the table lies in a file: its separator, its header and where its data end."""

import csv
import re
from collections import Counter

import numpy as np
import pandas as pd

from .cells import LIKE_A_NUMBER

TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|summe|gesamt|合计|总计|小计|总和)\s*[:：]?")
MEAN = re.compile(r"(?i)(mean|average|平均值?)\s*[:：]?")  # but "average" may be a grade
is_number = LIKE_A_NUMBER.fullmatch


def split(lines: list[str]) -> tuple[str, list[list[str]]]:
    """The separator that gives most lines one length, and the rows that it makes."""
    text = "".join(lines)
    marks = [mark for mark in "\t;,|" if mark in text]
    last = text.rstrip().rpartition("\n")[2].split()
    if len(last) > 1 and all(is_number(word) and word[-1] not in ",;" for word in last):
        marks.append(" ")
    best: tuple[int, str, list[list[str]]] = (0, "\x1f", [])
    for mark in [*marks, None]:  # None: try spaces if nothing else has worked
        if mark is None and 2 * best[0] > len(best[2]) - sum(not row for row in best[2]) > 0:
            break
        source = lines if mark and mark != " " else [" ".join(line.split()) for line in lines]
        rows = list(csv.reader(source, delimiter=mark or " ", skipinitialspace=True))
        lengths = [len(row) for row in rows if len(row) > 1]
        agree = max(map(lengths.count, set(lengths)), default=0)
        if agree > best[0] and (mark or 2 * agree > sum(map(bool, rows))):
            best = (agree, mark or " ", rows)
    return best[1], best[2] or list(csv.reader(lines, delimiter=best[1]))


def find_header(head: list[list[str]]) -> int:
    """The number of the row that holds the names, counting from 1, or 0 if there is none."""
    first, second = [*head, [], []][:2]
    plain = len(first) == len(second) == len(head[-1]) > 2 and all(map(str.strip, first))
    if plain and not any(map(is_number, first)) and any(map(is_number, second)):
        return 1
    rows = {n: {i: c.strip() for i, c in enumerate(r) if c.strip()} for n, r in enumerate(head, 1)}
    rows = {n: row for n, row in rows.items() if row}
    lower = list(rows.values())[len(rows) // 2 :]  # surely data, however long the title is
    below = {i: [row[i] for row in lower if i in row] for i in set().union(*lower)}
    numeric = [i for i, c in below.items() if 2 * sum(map(bool, map(is_number, c))) >= len(c)]
    usual = sorted(map(len, lower))[len(lower) // 2]
    wide = [n for n, row in rows.items() if len(row) > 0.7 * usual]
    count = {n: sum(bool(is_number(rows[n].get(i, ""))) for i in numeric) for n in wide}
    start = next((n for n in wide if 2 * count[n] >= len(numeric) > 0), None)
    if start is None:
        return wide[0]
    above = [n for n in rows if n < start and len(rows[n]) >= 0.5 * usual]
    if above := [n for n in above if len(rows[n]) > 1 or usual == 1]:
        header = min(reversed(above), key=lambda n: abs(len(rows[n]) - len(below)))
        while header - 1 in above and rows[header - 1].keys() == rows[header].keys():
            header -= 1  # the lower row may be units or spoilt data, so it must not pass for names
        return header
    # No names above the numbers. But the first row of numbers may be names, such as years.
    row, rest = rows[start], [other for n, other in rows.items() if n > start]
    words = [i for i, cell in row.items() if not is_number(cell)]
    odd = any(all(other.get(i) != row[i] for other in rest) for i in words)
    whole = [all(cell.isdigit() for cell in other.values()) for other in [row, *rest]]
    if odd or start > min(rows) or (whole[0] and len(rest) > 3 and len(row) > 2 > sum(whole)):
        raise ValueError(
            f"Cannot tell whether row {start} ({', '.join(list(row.values())[:4])}) holds names "
            f"or data. If names, say header={start}. If data, put a row of names, one for each "
            "column, directly above it; or delete what is above it and say header=0."
        )
    return 0


def refuse_totals(table: pd.DataFrame) -> None:
    """A last row that sums up the others would be learnt as one enormous sample."""
    sums, others, labelled, called_mean, is_mean = 0, 0, False, False, False
    for cells in (np.asarray(column.array) for _, column in table.items()):
        above, last = cells[:-1], cells[-1]
        if isinstance(last, str):
            labelled |= bool(TOTAL.fullmatch(last)) and last not in above
            called_mean |= bool(MEAN.fullmatch(last)) and last not in above
        elif cells.dtype.kind in "if" and last == last and last != 0 and len(above) > 3:
            known = above[above == above]
            is_mean |= abs(known.sum() - last * len(known)) < 0.01 * abs(known.sum())
            adds_up = abs(known.sum() - last) < 1e-3 * abs(last)
            adds_up &= np.count_nonzero(above[:1000]) > 3  # or any sparse column would do
            sums, others = sums + adds_up, others + (not adds_up)
        if others > 1:
            break
    if labelled or (called_mean and is_mean) or (sums > 1 and others < 2):
        raise ValueError(f"Row {table.index[-1]} looks like totals, not a sample. Delete that row.")


def distinct(names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        twice = Counter(names).most_common(1)[0][0]
        raise ValueError(f"More than one column is called {twice!r}. Give each a name of its own.")
    return names
