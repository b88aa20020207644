"""Spreads a batch over processes or a Dask cluster. The results are the same, and in the same order."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from spinglass.batch import Job, analyze_item
from spinglass.errors import UsageError
from spinglass.parallel.window import Pool, Result, in_order
from spinglass.readers.items import Item


@contextmanager
def analyses(
    job: Job, items: Iterable[Item], jobs: int = 1, cluster: str | None = None
) -> Iterator[Iterator[Result]]:
    """Gives each item with its result. `jobs` is a number of processes, 0 for one a core.

    A cluster is reached and checked on entry, so a caller can wait with writing until it has passed.
    """
    if jobs == 1 and not cluster:
        yield ((item, analyze_item(job, item)) for item in items)
    else:
        with closing(_pool(job, jobs, cluster)) as pool:
            yield in_order(pool, items)


def _pool(job: Job, jobs: int, cluster: str | None) -> Pool:
    if not cluster:
        from spinglass.parallel.processes import Processes

        return Processes(job, jobs)
    try:
        from spinglass.parallel.cluster import Cluster
    except ModuleNotFoundError as error:
        raise UsageError(
            f"A cluster needs Dask, and {error.name} is missing. Install spinglass with its extra `cluster`."
        ) from None
    return Cluster(job, cluster)
