"""Censuses, simulations, thresholds and handicaps."""

from __future__ import annotations

import gzip
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _labels, _native
from ._game import Source, game_of
from ._options import (
    CensusOptions,
    asking_of,
    convention_of,
    limits_of,
    maybe,
    refuse_others,
    whole,
)
from ._solve import Certificate, Value, value_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Convention, _Counts, _Filters, _Limits, _Row
    from ._options import Options

Stream: TypeAlias = "str | os.PathLike[str] | Iterable[Any]"


@dataclass(frozen=True)
class CensusRow:
    """One graph or hypergraph of a census."""

    graph: Any
    """As it was given; a line of text without its blanks."""
    line: int
    """Its place in the input, from 1."""
    winners: dict[str, str | None]
    """The winner, by who starts; `None` if unknown. Under random turns, Maker's chance, and
    under scoring rules the score."""
    compared: dict[str, str | None] | None
    """The same by the rules or the criterion of `disagree`."""
    error: str | None
    """Why it could not be read."""
    remark: str | None
    lengths: dict[str, int | None] | None = None
    """With `shortest=True`, the winner's least number of turns, by who starts."""
    sets: list[list[int]] | None = None
    """Of a hypergraph that came as a line of graph6."""


@dataclass(frozen=True)
class Chunk:
    """Consecutive items of a stream."""

    before: int
    items: list[Any]
    text: bytes

    def rows(
        self, starters: list[str], found: Iterable[_Row], has_rival: bool
    ) -> Iterator[CensusRow]:
        for line, winners, rivals, error, remark, lengths, sets in found:
            item = self.items[line - 1]
            item = item.decode(errors="replace") if isinstance(item, bytes) else item
            own, compared = (dict(zip(starters, words, strict=True)) for words in (winners, rivals))
            yield CensusRow(
                item.strip() if isinstance(item, str) else item,
                self.before + line,
                own,
                compared if has_rival else None,
                error,
                remark,
                dict(zip(starters, lengths, strict=False))
                if any(turns is not None for turns in lengths)
                else None,
                sets,
            )


def _items(stream: Stream) -> Iterator[Any]:
    if _labels.is_graph(stream):
        raise TypeError("a census takes many graphs; put this one in a list")
    if not isinstance(stream, (str, os.PathLike)):
        yield from stream
        return
    with open(stream, "rb") as file:
        is_packed = file.peek(2).startswith(b"\x1f\x8b")
        with gzip.GzipFile(fileobj=file) if is_packed else nullcontext(file) as text:
            for piece in text:
                yield from piece.splitlines()


def _line(item: Any) -> bytes:
    if isinstance(item, (str, bytes)):
        line = (item.encode(errors="replace") if isinstance(item, str) else item).strip()
        # An item is one line, even if it is a bad one.
        return line.replace(b"\n", b" ").replace(b"\r", b" ")
    if _labels.is_graph(item):
        return _labels.as_sparse6(item)
    return json.dumps(_labels.numbered(item)[1]).encode()


def chunks(stream: Stream, sizes: Iterator[int]) -> Iterator[Chunk]:
    before, size = 0, next(sizes)
    items: list[Any] = []
    lines: list[bytes] = []
    for item in _items(stream):
        line = _line(item)
        # A line of sparse6 that starts with ; is a change to the one before it.
        if len(items) >= size and not line.startswith(b";"):
            yield Chunk(before, items, b"\n".join(lines))
            before, size, items, lines = before + len(items), next(sizes), [], []
        items.append(item)
        lines.append(line)
    yield Chunk(before, items, b"\n".join(lines))


def census_settings(
    expect: str | Mapping[str, str] | None,
    disagree: str | None,
    vertices: int | None,
    options: Mapping[str, Any],
    extremal: str | None = None,
) -> tuple[_Convention, _Filters, _Limits]:
    refuse_others(options, CensusOptions.__annotations__)
    if extremal not in (None, "max", "min"):
        raise _native.InputError(f"extremal is 'max' or 'min', not {extremal!r}")
    asking = (*asking_of(options), None if extremal is None else extremal == "max")
    expected: list[tuple[str | None, str]] = (
        [(None, expect)] if isinstance(expect, str) else list((expect or {}).items())
    )
    return (
        convention_of(options),
        (expected, disagree, maybe("vertices", vertices), asking),
        limits_of(options),
    )


def _extremes(rows: Iterable[CensusRow], sign: int) -> Iterator[CensusRow]:
    """Of the extremal rows of each chunk, those of the whole stream."""
    records: dict[tuple[str, str | None], tuple[int, list[CensusRow]]] = {}
    for row in rows:
        if row.error or None in row.winners.values():
            yield row
            continue
        for starter, word in row.winners.items():
            number = row.lengths[starter] if row.lengths else None if word == "draw" else word
            if number is None:
                continue
            key, value = (starter, word if row.lengths else None), sign * int(number)
            if key not in records or value > records[key][0]:
                records[key] = (value, [])
            if value == records[key][0]:
                records[key][1].append(row)
    holders = {row.line: row for _, held in records.values() for row in held}
    yield from (holders[line] for line in sorted(holders))


def census(
    family: str,
    graphs: Stream,
    *,
    expect: str | Mapping[str, str] | None = None,
    disagree: str | None = None,
    vertices: int | None = None,
    extremal: str | None = None,
    **options: Unpack[CensusOptions],
) -> Iterator[CensusRow]:
    """Solves a game on each graph, in order and in constant memory.

    `graphs` is a file, or yields graph6 or sparse6 lines or networkx graphs; for the family
    `"sets"`, lists of sets. `expect`, a winner or one for each starter, and `disagree` keep only the
    counterexamples, and `extremal`, `"max"` or `"min"`, those with an extreme length or score. Bad
    and unknown rows are always kept. The limits are for each graph.
    """
    settings = census_settings(expect, disagree, vertices, options, extremal)
    # A wrong option is raised now, and not at the first row.
    _native.census(family, b"", *settings, False)
    sizes = (1 << min(power, 15) for power in range(4, 1 << 62))
    rows = (
        row
        for chunk in chunks(graphs, sizes)
        for row in chunk.rows(
            *_native.census(family, chunk.text, *settings, False)[:2], disagree is not None
        )
    )
    return _extremes(rows, 1 if extremal == "max" else -1) if extremal else rows


@dataclass(frozen=True)
class Tally:
    """The answer of `simulate`."""

    wins: dict[str, int]
    draws: int
    undecided: int
    """The games whose end could not be judged."""
    guesses: int
    """The moves of a perfect player that were only guesses."""
    rate: float | None
    """The share of the first-named player's wins."""
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    limit: str | None
    """What kept the other games from being played."""


def simulate(
    game: Source,
    players: tuple[str, str] = ("random", "random"),
    *,
    games: int = 1000,
    seed: int = 0,
    keep: float = 1,
    rounds: int = 1000,
    nodes_per_move: int = 100_000,
    **options: Unpack[Options],
) -> Tally:
    """Plays seeded games between `random`, `potential`, `pairing`, `perfect` or `shortest-path`."""
    game = game_of(game, options)
    series = (
        whole("games", games, 1, 64),
        whole("seed", seed, 0, 64),
        keep,
        whole("rounds", rounds),
        whole("nodes_per_move", nodes_per_move, 0, 64),
    )
    return tally_of(game.players, _native.simulate(game._core, limits_of(options), players, series))


def tally_of(players: Iterable[str], counts: _Counts) -> Tally:
    (*wins, draws, undecided, guesses), (low, high), limit = counts
    played = sum(wins) + draws + undecided
    by_player = dict(zip(players, wins, strict=True))
    rate = wins[0] / played if played else None
    return Tally(by_player, draws, undecided, guesses, rate, (low, high), limit)


@dataclass(frozen=True)
class Threshold:
    """The answer of `threshold`."""

    values: dict[tuple[int, int], Value]
    """At each bias that was solved. Unless a limit came, the last holds for any larger turn."""
    lower: tuple[int, int] | None
    """The greatest bias up to which the winner stays the same."""
    upper: tuple[int, int] | None
    """The least bias from which the winner stays the same."""
    limit: str | None
    at_least: tuple[int, int] | None = None
    """After a limit, what is proved of `upper`."""
    at_most: tuple[int, int] | None = None


def threshold(game: Source, **options: Unpack[Options]) -> Threshold:
    """Solves a game at ever larger biases, from its own on. The limits are for each bias."""
    values, (lower, upper, least, most), limit = _native.threshold(
        game_of(game, options)._core, limits_of(options)
    )
    solved = {bias: value_of(result) for bias, result in values}
    return Threshold(solved, lower, upper, limit, least, most)


@dataclass(frozen=True)
class Handicap:
    """The answer of `handicap`."""

    least: int | None
    """`None` if it is unknown, or if no handicap is enough."""
    at_least: int
    at_most: int | None
    is_hopeless: bool
    """Whether no open set is left."""
    limit: str | None
    certificates: dict[int, Certificate] = field(repr=False, compare=False)
    """Of Maker's win with `at_most` extra stones, and of her loss with one fewer than `at_least`."""


def handicap(game: Source, *, certify: bool = False, **options: Unpack[Options]) -> Handicap:
    """Finds how many extra stones Maker's first turn needs. The limits are for each handicap."""
    least, most, is_hopeless, limit, proofs = _native.handicap(
        game_of(game, options)._core, limits_of(options), certify
    )
    certificates = {extra: Certificate(proof) for extra, proof in proofs}
    return Handicap(most if most == least else None, least, most, is_hopeless, limit, certificates)
