"""What a kind of job has to say of itself."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from jobs.models import Job

# A generator that yields between its transactions, never inside one.
Steps = Iterator[None]


class Link(NamedTuple):
    label: str
    url: str


class Work:
    """A subclass for each kind of job, listed in settings.JOB_KINDS."""

    # False for work that needs what is in the memory of the process that began it.
    can_resume = True
    # False for work that changes nothing, and is not worth listing once it is done.
    is_worth_listing = True

    def __init__(self, job: Job) -> None:
        self.job = job

    def steps(self) -> Steps:
        """The work itself. After a restart it is called again, and passes over what is done."""
        raise NotImplementedError

    def can_give_up(self) -> bool:
        """Whether the job can still end as if it had never begun. If not, it is tried again."""
        return False

    def give_up(self) -> Steps:
        """Take back what `steps` did."""
        yield from ()

    def title(self) -> str:
        return ""

    def subject(self) -> str:
        """What it works on, where the title does not say."""
        return ""

    def ending(self) -> str:
        """How it ended, for a job that is done."""
        return ""

    def next_page(self) -> Link | None:
        return None


def kind_of(job: Job) -> type[Work]:
    kind: type[Work] = import_string(settings.JOB_KINDS[job.kind])
    return kind


def kinds_not_worth_listing() -> list[str]:
    kinds = settings.JOB_KINDS.items()
    return [kind for kind, path in kinds if not import_string(path).is_worth_listing]


def work_of(job: Job) -> Work:
    return kind_of(job)(job)
