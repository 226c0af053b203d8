"""Degree games and the bandwidth. A graph is one of networkx, a name such as `"K7"`, or a file."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _labels, _native
from ._game import warn
from ._options import LIMITS, Limits, PlayOptions, convention_of, limits_of, refuse_others, whole
from ._solve import Certificate

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Task


def _task(
    graph: Any, options: Mapping[str, Any], known: Iterable[str] = LIMITS
) -> tuple[_Task, list[Hashable] | None]:
    """With the caller's own nodes, if there are any."""
    refuse_others(options, known)
    if isinstance(graph, (str, os.PathLike)):
        return (os.fspath(graph), limits_of(options)), None
    nodes, edges = _labels.nodes_and_edges(graph)
    numbers = {node: index for index, node in enumerate(nodes)}
    ends = [(numbers[edge[0]], numbers[edge[1]]) for edge in edges]
    return ((len(nodes), ends), limits_of(options)), nodes


@dataclass(frozen=True)
class Degree:
    """The answer of `degree_value`."""

    value: int | None
    at_least: int
    guarantee: int | None
    """What the potential strategy promises, where there is one."""
    limit: str | None
    certificates: dict[int, Certificate] = field(default_factory=dict, repr=False, compare=False)
    """With `certify`, one for each degree that was tried."""


def degree_value(
    graph: Any, *, first: str | None = None, certify: bool = False, **options: Unpack[PlayOptions]
) -> Degree:
    """The least degree that Maker or the like can force. The limits are for each degree."""
    task, _ = _task(graph, options, PlayOptions.__annotations__)
    _, doubts, (least, promised, limit, proofs), _ = _native.degree_value(
        task, convention_of(options), first, certify
    )
    warn(doubts)
    certificates = {degree: Certificate(proof) for degree, proof in proofs.items()}
    return Degree(None if limit else least, least, promised, limit, certificates)


def play_degree(
    graph: Any,
    opponent: str = "random",
    *,
    games: int = 100,
    seed: int = 0,
    first: str | None = None,
    **options: Unpack[PlayOptions],
) -> dict[int, int] | None:
    """How often the potential strategy gets each score against `random` or `greedy`; `None` at a limit."""
    task, _ = _task(graph, options, PlayOptions.__annotations__)
    series = (opponent, whole("games", games, 1), whole("seed", seed, 0, 64))
    _, doubts, scores, _ = _native.play_degree(task, convention_of(options), first, series)
    warn(doubts)
    return scores


@dataclass(frozen=True)
class Bandwidth:
    """The answer of `bandwidth`."""

    width: int | None
    order: tuple[Hashable, ...]
    limit: str | None
    certificate: Certificate | None = field(default=None, repr=False, compare=False)
    """With `certify`, that no order is narrower."""


def bandwidth(graph: Any, *, certify: bool = False, **options: Unpack[Limits]) -> Bandwidth:
    """The least, over all orders of the nodes, of the largest distance between two neighbours."""
    task, nodes = _task(graph, options)
    names, doubts, found, limit = _native.bandwidth(task, certify)
    warn(doubts)
    width, order, proof = found or (None, [], None)
    named = tuple((nodes or names)[node] for node in order)
    return Bandwidth(width, named, limit, Certificate(proof) if proof else None)


@dataclass(frozen=True)
class Labelling:
    """The answer of `solve_labelling`."""

    winner: str | None
    move: tuple[Hashable, int] | None
    limit: str | None
    certificate: Certificate | None = field(default=None, repr=False, compare=False)
    """With `certify`, which takes no moves."""


def solve_labelling(
    graph: Any,
    moves: Iterable[tuple[Hashable, int]] = (),
    *,
    certify: bool = False,
    **options: Unpack[Limits],
) -> Labelling:
    """Who wins the bandwidth's labelling game, after moves that each give a node a number."""
    task, nodes = _task(graph, options)

    def name(node: Hashable) -> str:
        if nodes is not None and node not in nodes:
            raise _native.InputError(f"{node!r} is not a node of the graph")
        return str(node if nodes is None else nodes.index(node))

    played = [(name(node), whole("a number", number)) for node, number in moves]
    names, doubts, found, limit = _native.solve_labelling(task, played, certify)
    warn(doubts)
    winner, move, proof = found or (None, None, None)
    best = move and ((nodes or names)[move[0]], move[1])
    return Labelling(winner, best, limit, Certificate(proof) if proof else None)
