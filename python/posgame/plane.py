"""Games on the plane: Kaplansky's, shapes, rows and chases."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

from . import _native
from ._experiments import Tally, tally_of
from ._game import warn
from ._options import LIMITS, Limits, convention_of, limits_of, refuse_others, whole
from ._solve import Certificate

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class KaplanskySolution:
    """The answer of `Kaplansky.solve`."""

    winner: str | None
    move: str | None
    limit: str | None
    certificate: Certificate | None = field(default=None, repr=False, compare=False)


class Kaplansky:
    """Maker wants so many points on a line on which Breaker has none. A point is a text such as `"2,-1/3"`."""

    def __init__(
        self,
        length: int,
        points: str | None = None,
        *,
        four_directions: bool = False,
        rules: str | None = None,
        bias: tuple[int, int] | None = None,
        tokens: int | None = None,
        first: str | None = None,
    ) -> None:
        _, bias, _, _, tokens, *_ = convention_of({"bias": bias, "tokens": tokens})
        variant = (points, four_directions, rules, bias, tokens, first)
        self._core = _native.Kaplansky(whole("length", length), variant)
        warn(self._core.warnings())

    def solve(self, *, certify: bool = False, **options: Unpack[Limits]) -> KaplanskySolution:
        """Who wins on a finite set of points."""
        refuse_others(options, LIMITS)
        winner, move, limit, proof = self._core.solve(limits_of(options), certify)
        return KaplanskySolution(winner, move, limit, Certificate(proof) if proof else None)

    def simulate(
        self,
        players: tuple[str, str] = ("potential", "potential"),
        *,
        games: int = 100,
        rounds: int = 50,
        seed: int = 0,
        **options: Unpack[Limits],
    ) -> Tally:
        """Plays seeded games between `random` and `potential` players."""
        refuse_others(options, LIMITS)
        series = (whole("games", games, 1, 64), whole("rounds", rounds), whole("seed", seed, 0, 64))
        return tally_of(
            self._core.players(), self._core.simulate(limits_of(options), players, series)
        )

    def reply(self, moves: Iterable[str] = (), *, seed: int = 0) -> str | None:
        """The potential strategy's move after these; `None` once play has ended."""
        return self._core.reply(list(moves), whole("seed", seed, 0, 64))[1]

    def ending(self, moves: Iterable[str]) -> str | None:
        """The winner or `"draw"`, if these moves end the game."""
        return self._core.reply(list(moves), 0)[0]


@dataclass(frozen=True)
class Shape:
    """The answer of `shape`."""

    corners: int
    summands: int
    point_count: int | None
    points: tuple[str, ...] | None = field(repr=False)


def shape(shape: str, *, points: bool = False) -> Shape:
    """The board on which Maker builds a copy of a shape, such as `"square"` or `"(0,0)(1,0)(0,2)"`."""
    corners, summands, count, listed, doubts = _native.shape(shape, points)
    warn(doubts)
    return Shape(corners, int(Decimal(summands)), count, None if listed is None else tuple(listed))


@dataclass(frozen=True)
class Row:
    """The answer of `solve_row`."""

    winner: str | None
    """By the checker; `None` if no certificate was found."""
    method: str | None
    certificate: Certificate | None = field(repr=False, compare=False)


def solve_row(length: int, directions: int = 4, **options: Unpack[Limits]) -> Row:
    """Who wins k-in-a-row under Maker-Breaker rules. Without a time limit it does a fixed amount of work."""
    refuse_others(options, LIMITS)
    winner, method, proof = _native.solve_row(
        whole("length", length), whole("directions", directions), limits_of(options)
    )
    return Row(winner, method, Certificate(proof) if proof else None)


@dataclass(frozen=True)
class Chase:
    """The answer of `roam`."""

    moves: tuple[tuple[int, int], ...]
    """Those of both sides."""
    is_caught: bool
    invariant: str
    picture: str = field(repr=False)


def roam(
    strategy: str,
    moves: Iterable[tuple[int, int]] = (),
    *,
    against: str | None = None,
    rounds: int = 100,
    seed: int = 0,
) -> Chase:
    """A winning cat, keeper, angel or devil answers each of the moves, and then plays `against` a style."""
    series = against and (against, whole("seed", seed, 0, 64), whole("rounds", rounds))
    played, is_caught, invariant, picture = _native.roam(strategy, list(moves), series or None)
    return Chase(tuple(played), is_caught, invariant, picture)
