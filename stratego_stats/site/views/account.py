from allauth.account.forms import ReauthenticateForm
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from jobs.models import Job
from jobs.views import follow
from jobs.work import work_of
from players.access import SignedInRequest
from stratego_stats.operating.account_deletion import remove_user


def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        job = remove_user(user)
        logout(request)
        if job.is_done:
            return follow(request, job)
        # The job has no owner any more, so this browser alone can follow it.
        request.session["deletion"] = job.pk
        return redirect("deletion_progress")
    return render(request, "players/delete_account.html", {"form": form})


@login_not_required
@require_safe
def deletion_progress(request: HttpRequest) -> HttpResponse:
    job = Job.objects.filter(pk=request.session.get("deletion", 0)).first()
    if job is None:
        return redirect("home")
    return render(request, "jobs/job.html", {"work": work_of(job)})
