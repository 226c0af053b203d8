"""Games, and their moves in the caller's labels."""

from __future__ import annotations

import enum
import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _labels, _native
from ._native import InputError
from ._options import LIMITS, GameOptions, asking_of, convention_of, refuse_others, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Coded, _Packed

Source: TypeAlias = "Game | str | os.PathLike[str] | Iterable[Iterable[Hashable]]"

_POSITION = frozenset({"owned", "first", "head_start", "moves", "within", "for_player", "shortest"})
_KNOWN = frozenset(GameOptions.__annotations__)


class GameWarning(UserWarning):
    """A doubt about the input, which should be heard before an answer is trusted."""


@dataclass(frozen=True)
class Offer:
    """Picker's move. The order of its two vertices does not matter."""

    one: Hashable
    other: Hashable

    def __eq__(self, offer: object) -> bool:
        return isinstance(offer, Offer) and {self.one, self.other} == {offer.one, offer.other}

    def __hash__(self) -> int:
        return hash(frozenset((self.one, self.other)))


@dataclass(frozen=True)
class Shift:
    """A moved token."""

    start: Hashable
    end: Hashable


class _Done(enum.Enum):
    DONE = "done"

    def __repr__(self) -> str:
        return "DONE"


DONE = _Done.DONE
"""The move that names no vertex: it ends a monotone turn, or jumps off a chase's board."""


class Game:
    """A board, rules, a position and a question. It never changes; `play` gives a new one.

    `source` is a spec such as `"mnk:5,5,4"`, a file, winning sets with any hashable labels, or a
    game. With `graph=`, a networkx graph, it is a family such as `"domination"` or `"clique:3"`.
    The options are those of the command line.
    """

    __slots__ = ("_core", "_labels", "_numbers", "_on_edges", "_recipe")
    _core: _native.Game
    _labels: list[Hashable] | None
    """`None` if the vertices go by their names."""
    _numbers: dict[Hashable, int] | None
    _on_edges: bool
    _recipe: tuple[str, dict[str, Any]] | None
    """What makes an infinite game again."""

    def __init__(self, source: Source, **options: Unpack[GameOptions]) -> None:
        self._set_up(source, options)

    def _set_up(self, source: Source, options: Mapping[str, Any]) -> None:
        self._labels, self._numbers, self._on_edges, self._recipe = None, None, False, None
        if options:
            refuse_others(options, _KNOWN)
        if isinstance(source, Game):
            for name in options.keys() - _POSITION:
                raise TypeError(f"{name} is given when a game is made, and cannot be changed")
            self._core, self._labels, self._on_edges = (
                source._core,
                source._labels,
                source._on_edges,
            )
            self._recipe = source._recipe and (source._recipe[0], {**source._recipe[1], **options})
        else:
            self._load(source, options)
            warn(self._core.warnings(), depth=2, repeats=True)
        if not _POSITION.isdisjoint(options):
            self._arrange(options)

    def _load(self, source: Any, options: Mapping[str, Any]) -> None:
        graph = options.get("graph")
        if "vertices" in options and isinstance(source, (str, os.PathLike)):
            raise TypeError("vertices goes with a list of winning sets")
        if isinstance(source, str) and graph is not None:
            self._core, self._labels, self._on_edges = _labels.of_graph(source, graph, options)
        elif graph is not None or _labels.is_graph(source):
            raise TypeError("a graph goes with a family, as in solve('domination', graph=G)")
        elif isinstance(source, str):
            self._core = _native.Game.load(source, convention_of(options))
            self._recipe = None if self._core.is_finite() else (source, dict(options))
        elif hasattr(source, "__fspath__"):
            self._core = _native.Game.of_file(source, convention_of(options))
        else:
            self._core, self._labels = _labels.of_sets(source, options)

    def _arrange(self, options: Mapping[str, Any]) -> None:
        within, seeker, shortest = asking_of(options)
        if within is not None or shortest:
            # The moves use up a file's own bound, but another counts from after them.
            self._core = self._core.asking(None, None, False)
        # The runner of a chase leaves its cell before any block is put there.
        for player, stones in sorted(
            (options.get("owned") or {}).items(), key=lambda item: item[0] == self.players[0]
        ):
            if isinstance(stones, str):
                raise TypeError(f"owned takes a list of vertices for {player}, not {stones!r}")
            self._core = self._core.placed(player, [self._name(stone, False) for stone in stones])
        if options.get("first") is not None:
            self._core = self._core.started_by(options["first"])
        if options.get("head_start") is not None:
            self._core = self._core.with_head_start(whole("head_start", options["head_start"]))
        moves = options.get("moves", ())
        if names := (
            self._core.split_moves(moves)
            if isinstance(moves, str)
            else [self._name(move, True) for move in moves]
        ):
            self._core = self._core.after(names)
        if within is not None or shortest:
            self._core = self._core.asking(within, seeker, shortest)

    def _number(self, label: Hashable) -> int:
        if self._numbers is None:
            self._numbers = {vertex: index for index, vertex in enumerate(self.vertices)}
        number = self._numbers.get(label if self._labels is not None else str(label))
        if number is None and self._on_edges and isinstance(label, tuple):
            number = self._numbers.get((*label[1::-1], *label[2:]))
        if number is None:
            raise InputError(f"{label!r} is not a vertex of the board")
        return number

    def _name(self, move: Hashable, is_move: bool) -> str:
        if isinstance(move, Offer):
            return self._core.move_name((1, self._number(move.one), self._number(move.other)))
        if isinstance(move, Shift):
            return self._core.move_name((2, self._number(move.start), self._number(move.end)))
        if move is DONE:
            return self._core.move_name((3, 0, 0))
        if self._labels is None:
            return str(move)
        number = self._number(move)
        return self._core.move_name((0, number, 0)) if is_move else self._core.vertices()[number]

    def _moves(self, coded: Iterable[_Coded]) -> tuple[Hashable, ...]:
        labels = self._labels if self._labels is not None else self._core.vertices()
        return tuple(
            labels[one]
            if kind == 0
            else DONE
            if kind == 3
            else (Offer if kind == 1 else Shift)(labels[one], labels[other])
            for kind, one, other in coded
        )

    def _by_name(self) -> dict[str, Hashable]:
        return dict(zip(self._core.vertices(), self.vertices, strict=True))

    @property
    def name(self) -> str | None:
        """Its spec, or the name of its file."""
        return self._core.name()

    @property
    def rules(self) -> str:
        """The convention of play, such as `"maker-breaker"`."""
        return self._core.rules()[0]

    @property
    def players(self) -> tuple[str, ...]:
        """The two players, in the order of a bias."""
        return tuple(self._core.players())

    @property
    def to_move(self) -> str:
        """Whose move it is."""
        return self._core.mover()

    @property
    def vertices(self) -> tuple[Hashable, ...]:
        """All of them, in order."""
        return tuple(self._labels if self._labels is not None else self._core.vertices())

    @property
    def stones(self) -> dict[Hashable, str]:
        """The owner of each vertex that has one."""
        labels = self._by_name()
        return {labels[name]: owner for name, owner in self._core.stones()}

    @property
    def legal_moves(self) -> tuple[Hashable, ...]:
        """Vertices, `Offer`s, `Shift`s and `DONE`."""
        return self._moves(self._core.legal_moves())

    @property
    def ending(self) -> str | int | None:
        """The winner, `"draw"` or the score, once play has ended."""
        ending = self._core.ending()
        return (ending[1] or ending[4]) if ending else None

    def play(self, *moves: Hashable) -> Game:
        """The game after these moves."""
        return Game(self, moves=moves)

    def convert(self, format: str) -> bytes:
        """The game as a file of that format. What the format cannot hold is a `GameWarning`."""
        data, doubts = self._core.convert(format)
        warn(doubts)
        return data

    def to_svg(self, *, numbers: bool = False) -> str:
        """A picture of the position. With `numbers`, each stone shows when it was played."""
        return self._core.numbered_picture() if numbers else self._core.picture(True)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except InputError:
            return None

    def __str__(self) -> str:
        return self._core.picture(False)

    def __repr__(self) -> str:
        return f"<{self._core.rules()[1]} on {self.name or f'{len(self.vertices)} vertices'}>"

    def __getstate__(self) -> tuple[int, _Packed | None, Any, list[Hashable] | None, bool]:
        return (
            1,
            None if self._recipe else self._core.pack(),
            self._recipe,
            self._labels,
            self._on_edges,
        )

    def __setstate__(
        self, state: tuple[int, _Packed | None, Any, list[Hashable] | None, bool]
    ) -> None:
        _, packed, self._recipe, self._labels, self._on_edges = state
        self._numbers = None
        if packed:
            self._core = _native.Game.unpack(packed)
        else:
            self._set_up(*state[2])


def game_of(source: Source, options: Mapping[str, Any]) -> Game:
    """The game that a function's arguments name, beside their limits."""
    if options:
        options = {name: value for name, value in options.items() if name not in LIMITS}
    if isinstance(source, Game) and not options:
        return source
    game = Game.__new__(Game)
    game._set_up(source, options)
    return game


def warn(doubts: Iterable[str], *, depth: int = 0, repeats: bool = False) -> None:
    """As from the line that called the public function, which is `depth` calls above the caller."""
    for doubt in doubts if repeats else dict.fromkeys(doubts):
        warnings.warn(doubt, GameWarning, stacklevel=3 + depth)


def of_core(core: _native.Game) -> Game:
    game = Game.__new__(Game)
    game._core, game._labels, game._numbers, game._on_edges, game._recipe = (
        core,
        None,
        None,
        False,
        None,
    )
    return game
