"""The cluster to work on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import dask.config
from distributed import Client, LocalCluster

# By default Dask's watch on its own processes takes a tenth of a core.
_QUIET = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.worker.memory.monitor-interval": "1s",
}


@contextmanager
def client_or_local(client: Client | None) -> Iterator[Client]:
    """The caller's client, or for the time being one with a process for each core of this machine."""
    if client is not None:
        yield client
        return
    with (
        dask.config.set(_QUIET),
        LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster, set_as_default=False) as local,
    ):
        yield local
