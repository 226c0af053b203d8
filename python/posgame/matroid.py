"""Lehman's theorem for any matroid, given by a test of independence."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from . import _native


@dataclass(frozen=True)
class Verdict:
    """The answer of `solve`."""

    winner: str
    move: Hashable | None
    """A move for the player to move, which wins if any does."""
    needs_move: bool
    """Whether the bases hold only once Maker has made that move."""
    bases: tuple[frozenset[Hashable], ...] | None
    """Maker's two disjoint sets of free elements, each of which spans with Maker's own."""
    conceded: frozenset[Hashable] | None
    """Free elements even with which Maker needs more of the others than Breaker leaves."""


def solve(
    elements: Iterable[Hashable],
    is_independent: Callable[[frozenset[Hashable]], bool],
    moves: Iterable[Hashable | None] = (),
) -> Verdict:
    """Who wins if Maker wants a base, after moves of which Maker makes the first. `None` is a pass.

    The answer means nothing unless the test is a matroid's.
    """
    labels = list(dict.fromkeys(elements))
    numbers = {label: number for number, label in enumerate(labels)}

    def named(chosen: list[int]) -> frozenset[Hashable]:
        return frozenset(labels[number] for number in chosen)

    def number(move: Hashable | None) -> int | None:
        if move is not None and move not in numbers:
            raise _native.InputError(f"{move!r} is not an element")
        return None if move is None else numbers[move]

    maker_wins, best, needs_move, lists = _native.solve_matroid(
        len(labels), lambda chosen: is_independent(named(chosen)), [number(move) for move in moves]
    )
    sets = tuple(named(chosen) for chosen in lists)
    return Verdict(
        "maker" if maker_wins else "breaker",
        None if best is None else labels[best],
        needs_move,
        sets if maker_wins else None,
        None if maker_wins else sets[0],
    )
