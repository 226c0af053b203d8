"""Many games at once."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any

from . import _native
from ._game import warn
from ._options import LIMITS, limits_of
from ._solve import table


class Table(list[dict[str, Any]]):
    """The answer of `sweep`: a row for each game, with the keys of `posgame solve --json`."""

    def __init__(self, core: _native.Table) -> None:
        super().__init__(map(json.loads, core.cells()))
        self._core = core

    def to_latex(self) -> str:
        """A `tabular`, which needs the package `booktabs`."""
        return self._core.to_latex()

    def to_svg(self, chart: str | None = None) -> str:
        """A `"plot"` or a `"heat-map"`; by default whichever fits."""
        return self._core.to_svg(chart)

    def __str__(self) -> str:
        rows = self._core.rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(lines + self._core.notes())

    def _repr_html_(self) -> str:
        headings, *rows = self._core.rows()
        return table(headings, rows) + "".join(
            f"<p>{escape(note)}</p>" for note in self._core.notes()
        )

    def __reduce__(self) -> tuple[type[list[Any]], tuple[list[Any]]]:
        return list, (list(self),)


def _spelt(name: str, value: Any) -> str:
    if name == "bias" and isinstance(value, tuple):
        return ":".join(_spelt("", side) for side in value)
    if name in ("opening", "moves") and isinstance(value, (list, tuple)):
        return ",".join(_spelt("", part) for part in value)
    if isinstance(value, range) and value:
        return f"{{{value[0]}..{value[-1]}..{abs(value.step)}}}"
    if isinstance(value, (list, tuple, range)):
        if not value:
            raise _native.InputError(f"the range of {name or 'an option'} is empty")
        values = [_spelt(name, part) for part in value]
        return values[0] if len(values) == 1 else f"{{{','.join(values)}}}"
    return str(value)


def _given(options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        if name in LIMITS or value is None or value is False:
            continue
        if name == "owned":
            for player, stones in value.items():
                yield (
                    name,
                    f"{player}={_spelt('moves', stones if isinstance(stones, str) else list(stones))}",
                )
        else:
            yield (
                "for" if name == "for_player" else name,
                "" if value is True else _spelt(name, value),
            )


def sweep(
    *games: str | os.PathLike[str],
    until_change: bool = False,
    infer: bool = False,
    proofs: str | os.PathLike[str] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Table:
    """Solves specs or files with ranges, such as `"domination@grid2x{1..13}"`, on all cores.

    The options are those of `solve`. One may be a `range` or a list of values, or a text with
    ranges, and `first` may be `"both"`. The limits are for each cell. `progress` hears how many
    cells are done, of how many. A bad cell has the status `"error"`, and stops no other.
    """
    if not games:
        raise TypeError("a sweep takes at least one game")
    manner = (until_change, infer, proofs, checkpoint)
    specs = [os.fspath(game) for game in games]
    rows = Table(_native.sweep(specs, list(_given(options)), manner, limits_of(options), progress))
    warn(doubt for row in rows for doubt in row.get("warnings") or ())
    return rows
