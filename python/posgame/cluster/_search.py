"""A hard position in pieces. Dask schedules them; this only says which are worth doing."""

from __future__ import annotations

import json
import os
import queue
import tempfile
import threading
import time
import uuid
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from distributed import Client, Future, KilledWorker

from .. import _native
from .._game import Source, game_of, warn
from .._options import limits_of
from .._solve import Solution, solution_of
from . import _worker
from ._client import client_or_local

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Unpack

    from .._native import _Limits
    from .._options import Options

# How often the driver looks for new workers, and at the time.
_LOOK_SECONDS = 0.5
# So many pieces in a row may be lost with their workers before that is taken for the pieces' fault.
_MOST_LOSSES = 20
# How long the driver waits for the workers to hear that the search is over.
_LEAVE_SECONDS = 2


@dataclass
class _Errand:
    piece: _native.Piece
    worker: str
    ticket: str
    is_cancelled: bool = False


class _Driver:
    def __init__(
        self,
        scheduler: _native.Scheduler,
        client: Client,
        folder: Path,
        budget: float,
        limits: _Limits,
    ) -> None:
        self.scheduler, self.client, self.budget, self.limits = scheduler, client, budget, limits
        self.log = folder / "pieces.jsonl"
        self.search = uuid.uuid4().hex
        self.statement = client.submit(
            bytes, scheduler.state()[0], key=f"posgame-game-{self.search}"
        )
        self.running: dict[Future[_worker.Done], _Errand] = {}
        self.finished: queue.SimpleQueue[Future[_worker.Done]] = queue.SimpleQueue()
        self.nodes = self.losses = 0
        self.start = time.monotonic()

    def run(self) -> str | None:
        """Returns the limit that came before the end."""
        seconds, _, nodes, _, _ = self.limits
        looked, workers = float("-inf"), set()
        self.running, self.finished = {}, queue.SimpleQueue()
        while not self.scheduler.is_solved():
            if seconds is not None and time.monotonic() - self.start >= seconds:
                return "time"
            if nodes is not None and self.nodes >= nodes:
                return "nodes"
            if time.monotonic() - looked >= _LOOK_SECONDS:
                looked, workers = time.monotonic(), set(self.client.nthreads())
            self.hand_out(workers)
            with suppress(queue.Empty):
                self.take_in(self.finished.get(timeout=_LOOK_SECONDS))
                while not self.finished.empty():
                    self.take_in(self.finished.get())
                self.cancel_irrelevant()
        return None

    def hand_out(self, workers: set[str]) -> None:
        idle = sorted(workers - {errand.worker for errand in self.running.values()})
        # With no worker yet, one waiting piece makes an adaptive cluster start some.
        for worker in idle if workers or self.running else [""]:
            piece = self.scheduler.next(worker)
            if piece is None:
                return
            ticket = f"posgame-piece-{uuid.uuid4().hex}"
            place = {"workers": [worker], "allow_other_workers": True} if worker else {}
            arguments = (self.search, ticket, self.statement, piece.data, self.budget, self.limits)
            future = self.client.submit(_worker.work, *arguments, key=ticket, **place)
            self.running[future] = _Errand(piece, worker, ticket)
            future.add_done_callback(self.finished.put)

    def take_in(self, future: Future[_worker.Done]) -> None:
        errand = self.running.pop(future)
        self.scheduler.release(errand.piece)
        try:
            done = future.result()
            number = self.scheduler.accept(done.result, done.worker)
        except (KilledWorker, InterruptedError, _native.RejectedError) as cause:
            self.losses += 1
            if self.losses > _MOST_LOSSES:
                raise
            warn([f"a piece is done again: {cause}"], depth=2)
            return
        self.nodes, self.losses = self.nodes + done.nodes, 0
        entry = {
            "result": number,
            "after": errand.piece.after,
            "seconds": done.seconds,
            "nodes": done.nodes,
            "cancelled": errand.is_cancelled,
        }
        with self.log.open("a") as log:
            print(json.dumps(entry), file=log)

    def cancel_irrelevant(self) -> None:
        errands = [
            e
            for e in self.running.values()
            if not e.is_cancelled and not self.scheduler.is_wanted(e.piece)
        ]
        for errand in errands:
            errand.is_cancelled = True
        if errands:
            workers = [errand.worker for errand in errands if errand.worker] or None
            self.tell(workers, _worker.cut_short, [errand.ticket for errand in errands])

    def tell(
        self, workers: list[str] | None, function: Callable[..., None], argument: object
    ) -> threading.Thread:
        """In the background, since Dask waits half a minute for a worker that has left."""

        def run() -> None:
            with suppress(OSError, RuntimeError, CancelledError):
                self.client.run(function, argument, workers=workers, on_error="ignore")

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def leave(self) -> None:
        with suppress(OSError, RuntimeError):
            self.client.cancel(list(self.running))
        self.tell(None, _worker.forget, self.search).join(_LEAVE_SECONDS)


def solve(
    game: Source,
    folder: str | os.PathLike[str] | None = None,
    *,
    client: Client | None = None,
    budget: float = 2,
    certify: bool = False,
    **options: Unpack[Options],
) -> Solution:
    """As `posgame.solve`, on a cluster. The answer is given only once the checker has verified it.

    A piece that takes over `budget` seconds is split again. The finished ones are kept in `folder`,
    and the same call goes on from there. `memory` and `threads` are for each worker.
    """
    game, limits, start = game_of(game, options), limits_of(options), time.monotonic()
    if not budget > 0:
        raise _native.InputError(f"the budget is a positive number of seconds, not {budget}")
    solved, limit, nodes = None, None, 0
    with ExitStack() as stack:
        path = stack.enter_context(tempfile.TemporaryDirectory()) if folder is None else folder
        driver = None
        # Each further round follows a merge that has found false results.
        for _ in range(_MOST_LOSSES):
            scheduler = _native.Scheduler(game._core, path, (None, None, None, 1, limits[4]))
            warn(scheduler.state()[2], repeats=True)
            if not scheduler.is_solved():
                if driver is None:
                    cluster = stack.enter_context(client_or_local(client))
                    driver = _Driver(scheduler, cluster, Path(path), budget, limits)
                driver.scheduler = scheduler
                try:
                    limit, nodes = driver.run(), driver.nodes
                finally:
                    driver.leave()
            solved, doubts = scheduler.finish(game._core, certify)
            warn(doubts, repeats=True)
            if solved or limit:
                break
        else:
            raise _native.RejectedError("the workers keep handing in false results")
    unknown = Solution("unknown", None, None, limit, None, None, None, 0, 0, None, game)
    return replace(
        solution_of(game, solved) if solved else unknown,
        nodes=nodes,
        seconds=time.monotonic() - start,
    )
