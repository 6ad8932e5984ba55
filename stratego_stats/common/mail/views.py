from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from stratego_stats.common.mail.limits import mailbox_in
from stratego_stats.common.models import Unsubscribed
from stratego_stats.common.tokens import by_token


@csrf_exempt  # RFC 8058: a mail program posts here with no cookie; the token is the proof
@by_token
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST changes anything, since mail scanners follow links."""
    if (mailbox := mailbox_in(token)) is None:
        raise Http404
    entry = Unsubscribed.objects.filter(mailbox=mailbox)
    if "again" in request.POST:
        entry.delete()
    elif request.method == "POST":
        entry.get_or_create(mailbox=mailbox)
    return render(request, "common/unsubscribe.html", {"is_unsubscribed": entry.exists()})
