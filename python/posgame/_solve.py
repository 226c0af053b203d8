"""Who wins, after each move too, and whether a certificate holds."""

from __future__ import annotations

import gzip
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING

from . import _native
from ._game import Game, Source, game_of, of_core, warn
from ._options import limits_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Hints, _Result, _Solved
    from ._options import GameOptions, Options


@dataclass(frozen=True)
class Certificate:
    """A proof, which holds its whole game."""

    data: bytes = field(repr=False)
    """Its text, compressed with gzip."""

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes it whole or not at all, compressed if the name ends in `.gz`.

        A file that holds anything but a certificate raises `FileExistsError`, unless `force` is set.
        """
        _native.save(path, gzip.decompress(self.data), force)


@dataclass(frozen=True)
class Value:
    """The result of a game under perfect play."""

    status: str
    """`"solved"`, `"no-win-within-bound"` or `"unknown"`."""
    winner: str | None
    """A player or `"draw"`."""
    probability: Fraction | None
    """Maker's chance under random turns."""
    limit: str | None
    """What left it unknown: `"time"`, `"memory"` or `"nodes"`."""
    score: int | None = field(default=None, kw_only=True)
    """Under scoring rules, the first-named player's points less the other's."""

    def __str__(self) -> str:
        if self.score is not None:
            return f"score {self.score}"
        if self.probability is not None:
            return f"probability {self.probability}"
        if self.winner:
            return "a draw" if self.winner == "draw" else f"{self.winner} wins"
        return self.status.replace("-", " ")


def _fields(result: _Result) -> tuple[str, str | None, Fraction | None, str | None]:
    status, winner, chance, limit, _ = result
    return status, winner, None if chance is None else _fraction(chance), limit


def value_of(result: _Result) -> Value:
    return Value(*_fields(result), score=result[4])


def _fraction(text: str) -> Fraction:
    # `int` refuses a text of thousands of digits.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


@dataclass(frozen=True)
class Solution(Value):
    """The answer of `solve`."""

    move: tuple[Hashable, ...] | None
    """The moves of a best turn; `None` if the player to move fails anyway."""
    length: int | None
    """With `shortest=True`, the winner's least number of turns."""
    method: str | None
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)
    certificate: Certificate | None = field(repr=False, compare=False)
    game: Game = field(repr=False, compare=False)
    at_least: int | None = field(default=None, kw_only=True)
    """If the status is unknown, what is proved of the length, the score or the head start."""
    at_most: int | None = field(default=None, kw_only=True)
    uncertified: str | None = field(default=None, kw_only=True, compare=False)
    """What it rests on, if it was found in a way that no certificate can back."""

    def _repr_html_(self) -> str:
        move = f", for example after {', '.join(map(str, self.move))}" if self.move else ""
        return f"<p><b>{escape(f'{self}{move}')}</b></p>{self.game._repr_svg_() or ''}"


def solution_of(game: Game, solved: _Solved) -> Solution:
    result, turn, length, method, nodes, seconds, proof, doubts, basis, (least, most) = solved
    warn(doubts, depth=1)
    move = None if turn is None else game._moves(turn)
    return Solution(
        *_fields(result),
        move,
        length,
        method,
        nodes,
        seconds,
        Certificate(proof) if proof else None,
        game,
        score=result[4],
        at_least=least,
        at_most=most,
        uncertified=basis,
    )


Hints = Certificate | str | os.PathLike[str] | Iterable[Iterable[Hashable]]


def _hints_of(game: Game, hints: Hints | None) -> _Hints:
    if hints is None or isinstance(hints, (str, os.PathLike)):
        return hints
    if isinstance(hints, Certificate):
        return (hints.data,)
    return [
        game._core.split_moves(line)
        if isinstance(line, str)
        else [game._name(move, True) for move in line]
        for line in hints
    ]


def solve(
    game: Source,
    *,
    certify: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 60,
    hints: Hints | None = None,
    **options: Unpack[Options],
) -> Solution:
    """Finds who wins, and with which move. A limit is no error: the status is then `"unknown"`.

    With `certify`, the solution has a certificate. With a `checkpoint`, the search is saved in that
    file, also on Ctrl-C, and goes on from there if it exists. `hints` are moves to try first: an
    earlier certificate, lines of play, or a file of any kind that `--hints` takes.
    """
    game = game_of(game, options)
    saving = None if checkpoint is None else (checkpoint, checkpoint_every)
    found = _native.solve(game._core, limits_of(options), certify, saving, _hints_of(game, hints))
    return solution_of(game, found)


def plan(
    game: Source, *, certify: bool = False, **options: Unpack[Options]
) -> list[tuple[str, str]]:
    """The methods that `solve` tries, in order: the name of each, and its share of the work."""
    return _native.plan(game_of(game, options)._core, limits_of(options), certify)


class Moves(Mapping[Hashable, Value]):
    """The value after each legal move."""

    svg: str | None = None
    """The board with each move's value, if every move is a vertex."""

    def __init__(self, values: Mapping[Hashable, Value], svg: str | None = None) -> None:
        self._values, self.svg = dict(values), svg

    def __getitem__(self, move: Hashable) -> Value:
        return self._values[move]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Moves({ {move: str(value) for move, value in self.items()} })"

    def _repr_html_(self) -> str:
        groups: dict[str, list[str]] = {}
        for move, value in self.items():
            groups.setdefault(str(value), []).append(str(move))
        return table(
            ["After", "Value"], [[", ".join(moves), value] for value, moves in groups.items()]
        )


def table(headings: list[str], rows: list[list[str]]) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag} style='text-align: left'>{escape(cell)}</{tag}>" for cell in cells)
            + "</tr>"
        )

    return f"<table>{row('th', headings)}{''.join(row('td', cells) for cells in rows)}</table>"


def moves(game: Source, *, hints: Hints | None = None, **options: Unpack[Options]) -> Moves:
    """Finds the value after each legal move. The limits are for all moves together."""
    game = game_of(game, options)
    found, svg = _native.moves(game._core, limits_of(options), _hints_of(game, hints))
    steps = game._moves(step for step, _ in found)
    return Moves(dict(zip(steps, (value_of(result) for _, result in found), strict=True)), svg)


@dataclass(frozen=True)
class Verified:
    """What a certificate proves."""

    statement: str
    winner: str | None
    probability: Fraction | None
    length: int | None
    game: Game | None = field(repr=False, compare=False)
    """The game that was given, or else the certificate's own if that is finite and has winning sets."""
    score: int | None = None
    trusted: tuple[str, ...] = ()
    """The theorems that the checker has taken on trust, such as the Hex theorem."""


def check(
    certificate: Certificate | bytes | str | os.PathLike[str],
    game: Source | None = None,
    *,
    memory: int | str | None = None,
    **options: Unpack[GameOptions],
) -> Verified:
    """Verifies a certificate or its file, and that it is about `game`. Raises `RejectedError` if not."""
    if game is None and options:
        raise TypeError("these options need a game")
    about = None if game is None else game_of(game, options)
    data = certificate.data if isinstance(certificate, Certificate) else certificate
    source = (data,) if isinstance(data, bytes) else data
    statement, result, length, own, trusted = _native.check(
        source, about._core if about else None, limits_of({"memory": memory})
    )
    _, winner, probability, _ = _fields(result)
    about = about or (of_core(own) if own is not None and own.is_finite() else None)
    return Verified(statement, winner, probability, length, about, result[4], tuple(trusted))
