"""Playing batches on a dask.distributed cluster whose workers have Proofsweeper installed."""

import logging
import pickle
from collections.abc import Iterable
from typing import Any

from proofsweeper.errors import BadInput, ProofsweeperError, missing_extra
from proofsweeper.lab.batch import Batch, play_batch
from proofsweeper.lab.workers import Pending, Played, Runner, in_order

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


class _Playing:
    """Unpickling one plays its batch. The scheduler sees bytes, and so needs no Proofsweeper."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def __reduce__(self) -> tuple[Any, ...]:
        return play_batch, (self._batch,)


def on_cluster(address: str) -> Runner:
    """A runner on the scheduler at `address`. It plays a batch again if its worker dies."""
    try:
        import cloudpickle  # type: ignore[import-untyped]  # noqa: PLC0415
        import distributed  # noqa: PLC0415
    except ImportError:
        raise missing_extra("playing on a cluster", "cluster") from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)

    def run(batches: Iterable[Batch]) -> Played:
        try:
            client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"no dask scheduler answers at {address}: {error}") from error

        def submit(batch: Batch) -> Pending:
            sealed = cloudpickle.dumps(_Playing(batch))
            future: Pending = client.submit(pickle.loads, sealed, pure=False)
            return future

        with client:
            try:
                client.wait_for_workers(1, timeout=WORKER_SECONDS)
                yield from in_order(batches, submit, ahead=8 * sum(client.nthreads().values()))
            except (ImportError, AttributeError, pickle.UnpicklingError) as error:
                raise ProofsweeperError(
                    f"a worker of the cluster at {address} cannot load its work ({error}); "
                    "each needs this version of Proofsweeper, and the modules of your agents"
                ) from error
            except (OSError, dask.KilledWorker, dask.CancelledError) as error:
                raise ProofsweeperError(f"the cluster at {address} failed: {error}") from error

    return run
