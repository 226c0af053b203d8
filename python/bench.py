"""Benchmarks of the Python package: `python python/bench.py [GAME [BUDGET ...]]`."""

from __future__ import annotations

import heapq
import sys
import tempfile
import time
import timeit
from collections import defaultdict

from distributed import Client

import posgame
import posgame.cluster
from posgame import _native
from posgame.cluster._client import client_or_local


def simulated_seconds(pieces: list[dict[str, float]], workers: int) -> float:
    """Replays the pieces, each as soon as a worker is free and the one that called for it is done."""
    called_for: dict[float, list[dict[str, float]]] = defaultdict(list)
    for piece in pieces:
        called_for[piece["after"]].append(piece)
    now, ready = 0.0, list(called_for[0])
    running: list[tuple[float, float]] = []
    while ready or running:
        while ready and len(running) < workers:
            piece = ready.pop(0)
            heapq.heappush(running, (now + piece["seconds"], piece["result"]))
        now, result = heapq.heappop(running)
        ready += called_for[result]
    return now


def recorded_pieces(game: str, budget: float) -> list[dict[str, float]]:
    """The pieces of a search in which no subtree stays with one worker, as on a large cluster."""
    limits, pieces = (None, None, None, 1, ()), []
    with tempfile.TemporaryDirectory() as folder:
        scheduler = _native.Scheduler(posgame.Game(game)._core, folder, limits)
        worker = _native.Worker(scheduler.state()[0], limits)
        while piece := scheduler.next("asker"):
            start = time.monotonic()
            result, _ = worker.work(piece.data, budget)
            seconds = time.monotonic() - start
            pieces.append(
                {
                    "result": scheduler.accept(result, "doer"),
                    "after": piece.after,
                    "seconds": seconds,
                }
            )
            scheduler.release(piece)
    return pieces


def all_cpu(client: Client) -> float:
    """Of the workers, and of this process, which holds the driver and the scheduler."""
    return time.process_time() + float(sum(client.run(time.process_time).values()))


def compare(game: str, budgets: list[float]) -> None:
    start = time.process_time()
    alone = posgame.solve(game, threads=1, certify=True)
    assert alone.certificate
    posgame.check(alone.certificate)
    cpu = time.process_time() - start
    print(f"{game}: {alone}. One process, with its check: {cpu:.1f} s, {alone.nodes:,} nodes")
    with client_or_local(None) as client:
        workers = len(client.nthreads())
        before = all_cpu(client)
        found = posgame.cluster.solve(game, client=client, certify=True)
        spent = all_cpu(client) - before
    assert found.winner == alone.winner
    print(f"{workers} workers: {found.nodes:,} nodes, {found.seconds:.1f} s, {spent:.1f} s of CPU")
    print(f"That is {spent / cpu:.2f}x the CPU of one process.", flush=True)
    for budget in budgets:
        pieces = recorded_pieces(game, budget)
        work = sum(piece["seconds"] for piece in pieces)
        print(f"With a budget of {budget} s: {len(pieces):,} pieces, of {work:.1f} s in all")
        for count in (16, 256, 4096):
            gain = alone.seconds / simulated_seconds(pieces, count)
            print(f"  simulated speed-up on {count:,} workers: {gain:.0f}x")


def main() -> None:
    lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
    for game in ([[1, 2], [1, 3]], lines, "mnk:3,3,3"):
        timer = timeit.Timer("solve(game)", globals={"solve": posgame.solve, "game": game})
        print(f"solve({game!r}): {min(timer.repeat(5, 2000)) / 2000 * 1e6:.1f} microseconds")
    if len(sys.argv) > 1:
        compare(sys.argv[1], [float(budget) for budget in sys.argv[2:]])


if __name__ == "__main__":
    main()
