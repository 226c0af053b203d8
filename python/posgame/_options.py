"""The keyword arguments that many functions share."""

from __future__ import annotations

import operator
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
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


class GameOptions(Convention, total=False):
    """With the board, the position and the question."""

    graph: Any
    vertices: Iterable[Hashable]
    format: str | None
    until: int | None
    owned: Mapping[str, Iterable[Hashable]]
    first: str | None
    head_start: int | None
    moves: str | Iterable[Hashable]
    within: int | None
    for_player: str | None
    shortest: bool


class Limits(TypedDict, total=False):
    """What a search may use."""

    time_limit: float | None
    memory: int | str | None
    node_limit: int | None
    threads: int | None
    without: str | Sequence[str]


class Options(GameOptions, Limits, total=False):
    """All of them."""


class CensusOptions(Convention, Limits, total=False):
    """Those of a census."""


LIMITS = frozenset(Limits.__annotations__)
_NO_LIMITS: _Limits = (None, None, None, 0, ())
_USUAL: _Convention = (None, None, None, False, None, None, None)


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


def convention_of(options: Mapping[str, Any]) -> _Convention:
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
    return (
        options.get("rules"),
        bias,
        opening,
        bool(options.get("monotone")),
        tokens,
        options.get("format"),
        until,
    )
