"""Searches and censuses on a Dask cluster. It needs `pip install "posgame[cluster]"`."""

try:
    import distributed  # noqa: F401
except ImportError as cause:
    raise ImportError('posgame.cluster needs Dask: pip install "posgame[cluster]"') from cause

from ._census import census
from ._search import solve

__all__ = ["census", "solve"]
