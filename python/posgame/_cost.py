"""What a search that is too long to try would take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._game import Source, game_of
from ._options import limits_of, whole

if TYPE_CHECKING:
    from os import PathLike

    from typing_extensions import Unpack

    from ._options import Options


@dataclass(frozen=True)
class Cost:
    """The answer of `cost`. It says nothing of who wins, unless the game `is_solved`."""

    player: str | None
    """Whose win it supposes."""
    is_solved: bool
    nodes: float | None
    """Those that are still to be searched."""
    seconds: float | None
    """Their time on one core."""
    samples: int
    failures: int
    """The lines that led to no proof."""
    largest_share: float | None
    """The share of the mean that one sample makes."""
    nodes_before: int
    """Those that the checkpoint's search has spent."""
    limit: str | None


def cost(
    game: Source,
    player: str | None = None,
    *,
    samples: int = 100,
    seed: int = 0,
    checkpoint: str | PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Cost:
    """Estimates the work of a Maker-Breaker proof from random lines through it."""
    survey = (player, whole("samples", samples, 1, 32), whole("seed", seed, 0, 64), checkpoint)
    return Cost(*_native.cost(game_of(game, options)._core, limits_of(options), survey))
