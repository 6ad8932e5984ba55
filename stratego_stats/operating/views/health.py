from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.access import SignedInRequest
from stratego_stats.operating.owner.health import checks
from stratego_stats.operating.views.access import owner_only


@owner_only
@require_safe
def health(request: SignedInRequest) -> HttpResponse:
    found = checks(opened_at=request.get_host())
    levels = [check.finding.level for check in found]
    context = {
        "to_look_at": [check for check in found if check.finding.level != "good"],
        "in_order": [check for check in found if check.finding.level == "good"],
        "problems": levels.count("problem"),
        "notices": levels.count("notice"),
    }
    return render(request, "operating/health.html", context)
