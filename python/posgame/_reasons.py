"""Why a player wins: criteria, pairings, tilings, colourings and case analyses."""

from __future__ import annotations

import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from . import _native
from ._game import Source, game_of
from ._options import LIMITS, limits_of, refuse_others, whole
from ._solve import Certificate, Value, table, value_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Options


@dataclass(frozen=True)
class Criterion:
    """One theorem, tried on a game."""

    name: str
    applies: bool
    concludes: str | None
    reason: str
    numbers: dict[str, str]


@dataclass(frozen=True)
class Explanation:
    """The answer of `explain`."""

    class_: int | None
    """The board's class after Beck, from 0 to 5, if it is known."""
    criteria: tuple[Criterion, ...]
    limit: str | None

    def _repr_html_(self) -> str:
        rows = [[c.name, (c.applies and c.concludes) or "", c.reason] for c in self.criteria]
        return table(["Criterion", "Concludes", "Reason"], rows)


def explain(game: Source, *, quick: bool = False, **options: Unpack[Options]) -> Explanation:
    """Tries every criterion. With `quick`, only those that need no search."""
    class_, criteria, limit = _native.explain(
        game_of(game, options)._core, limits_of(options), quick
    )
    return Explanation(class_, tuple(Criterion(*row[:4], dict(row[4])) for row in criteria), limit)


@dataclass(frozen=True)
class Pairing:
    """The answer of `find_pairing`."""

    status: str
    """`"found"`, `"none"` or `"unknown"`."""
    pairs: tuple[tuple[Hashable, Hashable], ...]
    """On an infinite board, those of one period, with cells as tuples of coordinates."""
    period: tuple[tuple[int, ...], ...] | None
    reason: str
    certificate: Certificate | None = field(repr=False, compare=False)
    svg: str | None = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.reason)}</p>{self.svg or ''}"


def find_pairing(
    game: Source, *, player: str | None = None, certify: bool = False, **options: Unpack[Options]
) -> Pairing:
    """Finds disjoint pairs with one in each open set, or shows that there are none.

    If `player` is the one who builds, any one vertex of each of their pairs makes a winning set.
    """
    game = game_of(game, options)
    status, reason, named, cells, period, svg, proof = _native.find_pairing(
        game._core, limits_of(options), player, certify
    )
    labels = game._by_name() if named else {}
    pairs = (
        *((labels[one], labels[other]) for one, other in named),
        *((tuple(one), tuple(other)) for one, other in cells),
    )
    vectors = tuple(map(tuple, period)) if period else None
    return Pairing(status, pairs, vectors, reason, Certificate(proof) if proof else None, svg)


@dataclass(frozen=True)
class PairingCount:
    """The answer of `count_pairings`. All is `None` if a limit came first."""

    labelled: int | None
    classes: int | None
    components: tuple[int, ...] | None
    """With `slides=True`, the sizes of the components of the graph of slides."""


def count_pairings(
    game: Source,
    *,
    period: Sequence[Sequence[int]] | None = None,
    group: str = "all",
    slides: bool = False,
    **options: Unpack[Options],
) -> PairingCount:
    """Counts the periodic domino pairings of an infinite board, up to a group of symmetries."""
    found = _native.count_pairings(
        game_of(game, options)._core, limits_of(options), period, group, slides
    )
    labelled, classes, components = found or (None, None, None)
    return PairingCount(labelled, classes, None if components is None else tuple(components))


@dataclass(frozen=True)
class Colouring:
    """The answer of `colour`."""

    status: str
    """`"found"`, `"none"` or `"unknown"`."""
    classes: tuple[tuple[Hashable, ...], ...]
    reason: str
    certificate: Certificate | None = field(repr=False, compare=False)
    svg: str | None = field(repr=False, compare=False)


def colour(
    game: Source,
    *,
    method: str | None = None,
    balanced: bool = False,
    seed: int = 0,
    certify: bool = False,
    **options: Unpack[Options],
) -> Colouring:
    """Finds a 2-colouring in which no set has one colour, by `potential`, `local-lemma` or `sat`."""
    game = game_of(game, options)
    status, reason, named, svg, proof = _native.colour(
        game._core, limits_of(options), (method, whole("seed", seed, 0, 64)), balanced, certify
    )
    labels = game._by_name()
    classes = tuple(tuple(labels[name] for name in names) for names in named or ())
    return Colouring(status, classes, reason, Certificate(proof) if proof else None, svg)


@dataclass(frozen=True)
class Tiling:
    """The answer of `find_tiling`."""

    status: str
    """`"found"` or `"unknown"`, or `"fails"` for one that was given."""
    text: str | None
    """As in a tiling's file."""
    reason: str
    certificate: Certificate | None = field(repr=False, compare=False)
    svg: str | None = field(repr=False, compare=False)


def find_tiling(
    game: Source,
    tiling: str | os.PathLike[str] | None = None,
    *,
    certify: bool = False,
    **options: Unpack[Options],
) -> Tiling:
    """Finds Breaker's tiling of an infinite board, or checks the one with a name or in a file."""
    status, reason, text, svg, proof = _native.find_tiling(
        game_of(game, options)._core,
        limits_of(options),
        None if tiling is None else os.fspath(tiling),
        certify,
    )
    return Tiling(status, text, reason, Certificate(proof) if proof else None, svg)


@dataclass(frozen=True)
class CaseAnalysis:
    """The answer of `strategy`. If a limit came first, the value is unknown and the rest is `None`."""

    value: Value
    lines: int | None
    text: str | None = field(repr=False)
    latex: str | None = field(repr=False)
    """A fragment with diagrams, which needs the package `tikz`."""
    sgf: str | None = field(repr=False)
    """`None` unless the board is a grid or that of Hex."""

    def __str__(self) -> str:
        return self.text or str(self.value)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def strategy(game: Source | Certificate, **options: Unpack[Options]) -> CaseAnalysis:
    """Gives a win or a draw as a short case analysis, from a game or from its certificate."""
    if isinstance(game, Certificate):
        refuse_others(options, LIMITS)
    subject = (game.data,) if isinstance(game, Certificate) else game_of(game, options)._core
    result, lines, texts = _native.strategy(subject, limits_of(options))
    return CaseAnalysis(value_of(result), lines, *texts)
