"""Ways to play that need no search."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._game import Source, game_of
from ._options import LIMITS, limits_of, refuse_others

if TYPE_CHECKING:
    from os import PathLike

    from typing_extensions import Unpack

    from ._options import Limits, Options


@dataclass(frozen=True)
class Reply:
    """The answer of `Strategy.reply`."""

    move: Hashable
    reason: str


class Strategy:
    """One player's pairing, tiling, mirror, potential or attack. Its class methods make one."""

    def __init__(self, core: _native.Strategy) -> None:
        self._core = core

    @classmethod
    def of(cls, game: Source, argument: str, **options: Unpack[Options]) -> Strategy:
        """That of `"pairing"`, `"tiling"`, `"mirror"`, or a criterion that `explain` names."""
        core = game_of(game, options)._core
        return cls(_native.Strategy.of_argument(core, argument, limits_of(options)))

    @classmethod
    def potential(cls, game: Source, player: str, **options: Unpack[Options]) -> Strategy:
        """A player's greedy one, whether or not a criterion says that it wins."""
        return cls(_native.Strategy.potential(game_of(game, options)._core, player))

    @classmethod
    def shortest_path(cls, game: Source, **options: Unpack[Options]) -> Strategy:
        """The runner of a chase who takes a shortest way out."""
        return cls(_native.Strategy.shortest_path(game_of(game, options)._core))

    @classmethod
    def of_certificate(cls, path: str | PathLike[str], **options: Unpack[Limits]) -> Strategy:
        """The winner's in the certificate of an attack, which is verified first."""
        refuse_others(options, LIMITS)
        return cls(_native.Strategy.of_certificate(path, limits_of(options)))

    @property
    def player(self) -> str:
        return self._core.player()

    def reply(self, game: Source, **options: Unpack[Options]) -> Reply | None:
        """Its move in a later position. `None` if it has none there, or a limit comes first."""
        game = game_of(game, options)
        found = self._core.reply(game._core, limits_of(options))
        return found and Reply(game._moves(found[0])[0], found[1])
