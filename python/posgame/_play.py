"""Moves to play, reviews and puzzles."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._game import Game, Source, game_of, of_core
from ._options import LIMITS, limits_of, refuse_others, whole
from ._solve import Value, value_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Limits, Options


@dataclass(frozen=True)
class Suggestion:
    """The answer of `suggest`."""

    move: Hashable
    value: Value | None
    """That of the position, which the move keeps. `None` if the move is a guess."""


def suggest(game: Source, **options: Unpack[Options]) -> Suggestion | None:
    """A best move if the limits allow, and otherwise a guess. `None` if play has ended."""
    game = game_of(game, options)
    found = _native.suggest(game._core, limits_of(options))
    return found and Suggestion(game._moves(found[0])[0], found[1] and value_of(found[1]))


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a `Review`."""

    player: str
    move: Hashable
    before: Value
    after: Value
    better: Hashable | None
    """If the move has made its player's result worse: one that would not have."""


@dataclass(frozen=True)
class Review:
    """The answer of `review`."""

    moves: tuple[ReviewedMove, ...]
    sgf: str | None = field(repr=False)
    """The record with comments, if SGF can hold the game."""


def review(game: Source, **options: Unpack[Options]) -> Review:
    """Solves the positions of a record, or of the moves played, from the last one backwards."""
    game = game_of(game, options)
    rows, sgf = _native.review(game._core, limits_of(options))
    labels = game._by_name()
    moves = (
        ReviewedMove(
            player,
            labels.get(name, name),
            value_of(before),
            value_of(after),
            better and labels.get(better, better),
        )
        for player, name, before, after, better in rows
    )
    return Review(tuple(moves), sgf)


@dataclass(frozen=True)
class Puzzle:
    """A start of a chase, with its grade."""

    game: Game | None
    """`None` if `find_puzzle` has found none."""
    difficulty: str | None
    """`"easy"`, `"medium"`, `"hard"` or `"expert"`; `None` if the runner wins, or at a limit."""
    winning_moves: tuple[str, ...]
    limit: str | None


def grade(game: Source, **options: Unpack[Options]) -> Puzzle:
    """Grades a chase with the keeper to move, by how many first blocks win."""
    game = game_of(game, options)
    difficulty, blocks, limit = _native.grade(game._core, limits_of(options))
    return Puzzle(game, difficulty, tuple(blocks), limit)


def find_puzzle(
    spec: str = "chat-noir:11",
    difficulty: str | None = None,
    *,
    seed: int = 0,
    **options: Unpack[Limits],
) -> Puzzle:
    """The first start from a seed on that the keeper wins. The limits are for each seed."""
    refuse_others(options, LIMITS)
    core, (found, blocks, limit) = _native.find_puzzle(
        spec, difficulty, whole("seed", seed, 0, 64), limits_of(options)
    )
    return Puzzle(None if core is None else of_core(core), found, tuple(blocks), limit)
