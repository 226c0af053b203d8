"""The witnesses of the Hex, connector, Sperner, Pouzet and Brouwer theorems."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _labels, _native
from ._game import Source, game_of
from ._options import whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Witness
    from ._options import GameOptions


@dataclass(frozen=True)
class Witness:
    """What a theorem says must exist."""

    statement: str
    members: tuple[Hashable, ...]
    colour: str | None
    point: tuple[float, ...] | None
    svg: str | None = field(repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        return self.svg


def _witness(found: _Witness, labels: Mapping[str, Hashable] | None = None) -> Witness:
    statement, names, colour, point, svg = found
    members = tuple(labels[name] if labels else name for name in names)
    return Witness(statement, members, colour, tuple(point) if point else None, svg)


def chain(game: Source, **options: Unpack[GameOptions]) -> Witness:
    """The winning chain on a full board of Hex or Y."""
    return _witness(_native.chain(game_of(game, options)._core))


def _on_disc(
    triangles: Iterable[Iterable[Hashable]],
    corners: Iterable[Hashable],
    colours: Mapping[Hashable, int],
    is_sperner: bool,
) -> Witness:
    labels, (*rows, three) = _labels.numbered([*triangles, corners], colours)
    names = _labels.names_of(labels)
    found = _native.disc(
        [[names[node] for node in row] for row in rows],
        [names[node] for node in three],
        [
            (names[node], whole("a colour", colour, 0, 8))
            for node, colour in enumerate(colours.values())
        ],
        is_sperner,
    )
    return _witness(found, dict(zip(names, labels, strict=True)))


def connector(
    triangles: Iterable[Iterable[Hashable]],
    corners: Iterable[Hashable],
    colours: Mapping[Hashable, int],
) -> Witness:
    """In a triangulated disc with the colours 1 and 2, a connected set of one that meets all three sides."""
    return _on_disc(triangles, corners, colours, False)


def sperner(
    triangles: Iterable[Iterable[Hashable]],
    corners: Iterable[Hashable],
    colours: Mapping[Hashable, int],
) -> Witness:
    """In a triangulated disc with a Sperner colouring by 1 to 3, a triangle with all three colours."""
    return _on_disc(triangles, corners, colours, True)


def pouzet(rows: Iterable[str]) -> Witness:
    """In rows of arrows none of which points off the board, two neighbours with opposite arrows."""
    return _witness(_native.pouzet(rows if isinstance(rows, str) else "\n".join(rows)))


def brouwer(map: Callable[[float, float], Sequence[float]], epsilon: float = 1e-3) -> Witness:
    """A point that a continuous map of the unit square moves by at most `epsilon`."""
    return _witness(_native.brouwer(map, epsilon))
