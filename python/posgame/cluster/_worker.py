"""What runs on a worker. It keeps one table for each search, from piece to piece."""

from __future__ import annotations

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from distributed import get_worker

from .. import _native

if TYPE_CHECKING:
    from .._native import _Limits


class Done(NamedTuple):
    """A piece's result, and what it took."""

    result: bytes
    worker: str
    nodes: int
    seconds: float


_lock = threading.Lock()
_natives: dict[tuple[str, str], _native.Worker] = {}
"""By search and worker, since several workers may share a process."""
_running: dict[str, _native.Worker] = {}


def _worker(search: str, statement: bytes, limits: _Limits) -> _native.Worker:
    worker = get_worker()
    with _lock:
        if (search, worker.address) not in _natives:
            # An idle table may be that of a driver which was killed.
            for key, idle in list(_natives.items()):
                if key[1] == worker.address and idle not in _running.values():
                    del _natives[key]
            memory = limits[1] or (worker.memory_manager.memory_limit or 0) // 2 or None
            own = (None, memory, None, limits[3] or worker.state.nthreads, limits[4])
            _natives[search, worker.address] = _native.Worker(statement, own)
        return _natives[search, worker.address]


def work(
    search: str, ticket: str, statement: bytes, piece: bytes, budget: float, limits: _Limits
) -> Done:
    native, start = _worker(search, statement, limits), time.monotonic()
    with _lock:
        _running[ticket] = native
    try:
        result, nodes = native.work(piece, budget)
    finally:
        with _lock:
            _running.pop(ticket, None)
    return Done(result, get_worker().address, nodes, time.monotonic() - start)


def cut_short(tickets: list[str]) -> None:
    """Dask cannot cancel a task that is running, so the search itself is told."""
    with _lock:
        for ticket in _running.keys() & tickets:
            _running[ticket].cut_short()


def forget(search: str) -> None:
    with _lock:
        for key in [key for key in _natives if key[0] == search]:
            _natives.pop(key).stop()
