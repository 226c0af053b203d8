"""A census in chunks."""

from __future__ import annotations

import hashlib
import itertools
import json
import os
import time
from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from distributed import Client, Future, get_worker

from .. import _native
from .._experiments import CensusRow, Chunk, Stream, census_settings, chunks
from .._options import whole
from ._client import client_or_local

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._native import _Convention, _Filters, _Limits
    from .._options import CensusOptions

# So many chunks for each thread may wait behind a slow one.
_BACKLOG = 4
_LOOK_SECONDS = 2
_VERSION = 1


def _work(
    family: str, text: bytes, settings: tuple[_Convention, _Filters, _Limits], certify: bool
) -> Any:
    convention, filters, (seconds, memory, nodes, threads, without) = settings
    memory = (
        memory
        or (get_worker().memory_manager.memory_limit or 0) // 2 // get_worker().state.nthreads
        or None
    )
    limits = (seconds, memory, nodes, threads or 1, without)
    return _native.census(family, text, convention, filters, limits, certify)


def _saved(file: Path | None) -> Any:
    """A chunk's rows from an earlier run. A damaged file is as good as none."""
    try:
        digest, _, text = file.read_bytes().partition(b"\n") if file else (b"", b"", b"")
    except FileNotFoundError:
        return None
    return (
        json.loads(text)
        if digest.decode(errors="replace") == hashlib.sha256(text).hexdigest()
        else None
    )


def _save(file: Path, found: Any) -> None:
    text = json.dumps(found).encode()
    _native.save(file, hashlib.sha256(text).hexdigest().encode() + b"\n" + text, force=True)


def census(
    family: str,
    graphs: Stream,
    folder: str | os.PathLike[str] | None = None,
    *,
    client: Client | None = None,
    chunk: int = 10_000,
    certify: bool = False,
    expect: str | Mapping[str, str] | None = None,
    disagree: str | None = None,
    vertices: int | None = None,
    **options: Unpack[CensusOptions],
) -> Iterator[CensusRow]:
    """As `posgame.census`, on a cluster, with `chunk` graphs in each task.

    With `certify` no worker is trusted: each result comes with a certificate, which is checked here,
    and a graph without a true one is unknown. The finished chunks are kept in `folder`, and the same
    call does not solve them again.
    """
    settings, size = census_settings(expect, disagree, vertices, options), whole("chunk", chunk, 1)
    _native.census(family, b"", *settings, False)
    if folder is not None:
        Path(folder).mkdir(parents=True, exist_ok=True)

    def file_of(part: Chunk) -> Path | None:
        question = json.dumps([_VERSION, family, settings, *["certified"] * certify]).encode()
        return (
            None
            if folder is None
            else Path(folder, f"{hashlib.sha256(question + part.text).hexdigest()}.chunk")
        )

    def finish(part: Chunk, file: Path | None, found: Any) -> Iterator[CensusRow]:
        if isinstance(found, Future):
            found = found.result()
            if certify:
                found = _native.census(family, part.text, *settings, dict(found[2]))
            found = found[:2]
            if file:
                _save(file, found)
        return part.rows(found[0], found[1], disagree is not None)

    def rows() -> Iterator[CensusRow]:
        with client_or_local(client) as cluster:
            waiting: deque[tuple[Chunk, Path | None, Any]] = deque()
            looked, threads = float("-inf"), 1
            for part in chunks(graphs, itertools.repeat(size)):
                file = file_of(part)
                waiting.append(
                    (
                        part,
                        file,
                        _saved(file)
                        or cluster.submit(_work, family, part.text, settings, certify, pure=False),
                    )
                )
                if time.monotonic() - looked >= _LOOK_SECONDS:
                    looked, threads = time.monotonic(), max(1, sum(cluster.nthreads().values()))
                while len(waiting) > _BACKLOG * threads:
                    yield from finish(*waiting.popleft())
            while waiting:
                yield from finish(*waiting.popleft())

    return rows()
