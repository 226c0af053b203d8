"""The keyword arguments that many functions share."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypedDict

from ._native import InputError

if TYPE_CHECKING:
    from ._native import _Convention, _Limits


class Convention(TypedDict, total=False):
    """The rules and the turns."""

    rules: str | None
    bias: tuple[int, int] | None
    opening: int | Sequence[int] | None
    monotone: bool
    tokens: int | None


class Asking(TypedDict, total=False):
    """The question."""

    within: int | None
    for_player: str | None
    shortest: bool


class GameOptions(Convention, Asking, total=False):
    """With the board and the position."""

    graph: Any
    vertices: Iterable[Hashable]
    format: str | None
    until: int | None
    owned: Mapping[str, Iterable[Hashable]]
    first: str | None
    head_start: int | None
    moves: str | Iterable[Hashable]
    gravity: bool
    order: str | os.PathLike[str] | Iterable[Iterable[Hashable]] | None
    player_names: Sequence[str] | None
    hit: bool


class Limits(TypedDict, total=False):
    """What a search may use."""

    time_limit: float | None
    memory: int | str | None
    node_limit: int | None
    threads: int | None
    without: str | Sequence[str]


class Options(GameOptions, Limits, total=False):
    """All of them."""


class PlayOptions(Convention, Limits, total=False):
    """Those of a game that has no question to choose."""


class CensusOptions(PlayOptions, Asking, total=False):
    """Those of a census."""


LIMITS = frozenset(Limits.__annotations__)
_NO_LIMITS: _Limits = (None, None, None, 0, ())
_USUAL: _Convention = (None, None, None, False, None, None, None, (False, None, None, False))


def refuse_others(options: Mapping[str, object], known: Iterable[str]) -> None:
    for name in options.keys() - known:
        raise TypeError(f"unexpected keyword argument {name!r}")


def whole(name: str, number: Any, least: int = 0, bits: int = 32) -> int:
    """Also takes the integers of NumPy and SageMath."""
    if not least <= operator.index(number) < 1 << bits:
        raise InputError(f"{name} must be from {least} to {(1 << bits) - 1}, not {number}")
    return operator.index(number)


def maybe(name: str, number: Any, least: int = 0, bits: int = 32) -> int | None:
    return None if number is None else whole(name, number, least, bits)


def _size(memory: int | str | None) -> int | None:
    if not isinstance(memory, str):
        return maybe("memory", memory, 1, 64)
    match = re.fullmatch(r"\s*(\d+\.?\d*)\s*([KMGT])I?B?\s*", memory.upper())
    if not match:
        raise InputError(f"memory is a number of bytes or a size such as '2G', not {memory!r}")
    return whole("memory", int(float(match[1]) * 1024 ** (1 + "KMGT".index(match[2]))), 1, 64)


def limits_of(options: Mapping[str, Any]) -> _Limits:
    if LIMITS.isdisjoint(options):
        return _NO_LIMITS
    without = options.get("without", ())
    return (
        options.get("time_limit"),
        _size(options.get("memory")),
        maybe("node_limit", options.get("node_limit"), 0, 64),
        maybe("threads", options.get("threads"), 1) or 0,
        without.split(",") if isinstance(without, str) else list(without),
    )


def asking_of(options: Mapping[str, Any]) -> tuple[int | None, str | None, bool]:
    within, seeker = maybe("within", options.get("within")), options.get("for_player")
    shortest = bool(options.get("shortest"))
    if (seeker is not None and within is None) or (shortest and within is not None):
        raise InputError("for_player needs within, and shortest excludes it")
    return within, seeker, shortest


def _pairs(chains: Iterable[Any], names: Mapping[Hashable, str]) -> list[tuple[str, str]]:
    pairs: list[tuple[str, str]] = []
    for chain in chains:
        if isinstance(chain, (str, bytes)) or not isinstance(chain, Iterable):
            raise TypeError(f"a chain is a sequence of vertices from below, not {chain!r}")
        pairs += pairwise(names.get(label, str(label)) for label in chain)
    return pairs


def convention_of(
    options: Mapping[str, Any], names: Iterable[tuple[Hashable, str]] = ()
) -> _Convention:
    """`names` are those of the labels that an order may have."""
    if not options:
        return _USUAL
    bias, opening = options.get("bias"), options.get("opening")
    if bias is not None:
        if isinstance(bias, str) or len(bias) != 2:
            raise InputError(f"a bias is a pair such as (2, 1), not {bias!r}")
        bias = (whole("a bias", bias[0], 1), whole("a bias", bias[1], 1))
    if opening is not None:
        opening = [
            whole("opening", size)
            for size in (opening if isinstance(opening, Iterable) else [opening])
        ]
    tokens, until = maybe("tokens", options.get("tokens")), maybe("until", options.get("until"))
    order, players = options.get("order"), options.get("player_names")
    if order is not None and not isinstance(order, (str, os.PathLike)):
        order = _pairs(getattr(order, "edges", order), dict(names))
    if players is not None and (isinstance(players, str) or len(players) != 2):
        raise InputError(f"player_names is a pair of names, not {players!r}")
    return (
        options.get("rules"),
        bias,
        opening,
        bool(options.get("monotone")),
        tokens,
        options.get("format"),
        until,
        (bool(options.get("gravity")), order, players, bool(options.get("hit"))),
    )
