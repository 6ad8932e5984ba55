from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from jobs.models import Job
from jobs.work import Work, kinds_not_worth_listing, work_of
from players.access import SignedInRequest
from players.models import User

JOBS_LISTED = 30


def follow(request: HttpRequest, job: Job) -> HttpResponse:
    """Lead to the job's progress or, if it is done already, to what comes after it."""
    work = work_of(job)
    next_page = work.next_page()
    if job.is_done and next_page:
        messages.success(request, work.ending())
        return redirect(next_page.url)
    return redirect(job)


def running_for(user: User) -> list[Work]:
    """For the template jobs/running.html."""
    jobs = user.jobs.filter(state=Job.State.WORKING).order_by("pk")
    return [work_of(job) for job in jobs[:JOBS_LISTED]]


@require_safe
def job_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    job = get_object_or_404(request.user.jobs, uuid=uuid)
    return render(request, "jobs/job.html", {"work": work_of(job)})


@require_safe
def job_list(request: SignedInRequest) -> HttpResponse:
    listed = request.user.jobs.exclude(state=Job.State.DONE, kind__in=kinds_not_worth_listing())
    jobs = listed.order_by("-pk")[:JOBS_LISTED]
    return render(request, "jobs/list.html", {"works": [work_of(job) for job in jobs]})
