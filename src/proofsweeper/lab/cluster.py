"""Playing batches on a dask.distributed cluster whose workers have Proofsweeper installed."""

import logging
from collections.abc import Iterable
from typing import Any

from proofsweeper.errors import BadInput, ProofsweeperError, missing_extra
from proofsweeper.lab.batch import Batch, play_batch
from proofsweeper.lab.workers import Pending, Played, Runner, in_order

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


def on_cluster(address: str) -> Runner:
    """A runner on the scheduler at `address`. It plays a batch again if its worker dies."""
    try:
        import distributed  # noqa: PLC0415
    except ImportError:
        raise missing_extra("--cluster", "cluster") from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)

    def run(batches: Iterable[Batch]) -> Played:
        try:
            client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"no dask scheduler answers at {address}: {error}") from error

        def submit(batch: Batch) -> Pending:
            # A closure, so that dask does not look inside the batch for tasks of its own.
            future: Pending = client.submit(lambda: play_batch(batch), pure=False)
            return future

        with client:
            try:
                client.wait_for_workers(1, timeout=WORKER_SECONDS)
                yield from in_order(batches, submit, ahead=8 * sum(client.nthreads().values()))
            except (OSError, ImportError, dask.KilledWorker, dask.CancelledError) as error:
                raise ProofsweeperError(f"the cluster at {address} failed: {error}") from error

    return run
