"""What a worker runs, on this machine or another."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spinglass.analysis import Analysis
from spinglass.batch import Failure, Job, analyze_item
from spinglass.errors import PackError, SpinglassError
from spinglass.parallel.window import Chunk
from spinglass.version import __version__


class WorkerError(SpinglassError):
    """The workers cannot be reached, or one would not give the results that this process would."""

    code = "worker-refused"


class Order(Struct, frozen=True):
    """A job, and the version and pack that it must be done with."""

    job: Job
    identity: str
    chunk: Chunk = ()

    @classmethod
    def of(cls, job: Job) -> "Order":
        folders = tuple(str(Path(folder).expanduser().resolve()) for folder in job.rule_folders)
        return cls(replace(job, rule_folders=folders), _identity(job))


def carry_out(order: Order) -> list[Analysis | Failure]:
    """The pack is compared for every chunk, since a worker may join part-way."""
    try:
        identity = _identity(order.job)
    except PackError as error:
        raise WorkerError(f"It cannot load the rules: {error}") from None
    if identity != order.identity:
        raise WorkerError(
            f"It has {identity}, and this command has {order.identity}. "
            "Give it the same version and rules, and restart it."
        )
    return [analyze_item(order.job, item) for item in order.chunk]


def _identity(job: Job) -> str:
    return f"spinglass {__version__} with the pack {job.pack.hash}"
