from allauth.account.forms import ReauthenticateForm
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.exporting import FORMATS, export_with_clubs
from jobs.models import Job
from jobs.views import follow
from jobs.work import work_of
from players.access import SignedInRequest, own_player, player_in
from stratego_stats.clubs.services import clubs_that_end_with
from stratego_stats.operating.account_deletion import remove_user
from stratego_stats.operating.owner.people import is_last_owner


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
    clubs = [(club, club.log.games.counted().count()) for club in clubs_that_end_with(user)]
    children = [own_player(child.user).name for child in user.children.current().order_by("pk")]
    context = {
        "form": form,
        "clubs": clubs,
        "children": children,
        "is_last_owner": user.is_site_owner and is_last_owner(user),
    }
    return render(request, "site/delete_account.html", context)


@require_safe
def download_all(request: SignedInRequest) -> StreamingHttpResponse:
    """Every game, photo and face that deleting the account would destroy."""
    user = request.user
    in_clubs = [player_in(user, club.log_id) for club in clubs_that_end_with(user)]
    return StreamingHttpResponse(
        export_with_clubs(own_player(user), in_clubs),
        FORMATS["zip"],
        headers={"Content-Disposition": 'attachment; filename="stratego-games.zip"'},
    )


@login_not_required
@require_safe
def deletion_progress(request: HttpRequest) -> HttpResponse:
    job = Job.objects.filter(pk=request.session.get("deletion", 0)).first()
    if job is None:
        return redirect("home")
    return render(request, "jobs/job.html", {"work": work_of(job)})
