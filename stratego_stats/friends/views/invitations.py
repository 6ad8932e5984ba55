from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.merging import CannotMergeError
from games.models import Game
from jobs.views import follow
from players.access import SignedInRequest, own_player
from players.children import NotAllowedError, check_may_share, may_share
from players.limits import TooManyClubsError
from players.models import User
from stratego_stats.common.links import mailto
from stratego_stats.common.mail.mailing import Mailing
from stratego_stats.common.mail.message import from_user, unlinked
from stratego_stats.common.repeats import harmless_twice
from stratego_stats.common.stale_pages import posts_only_with
from stratego_stats.common.tokens import by_token
from stratego_stats.friends.connections import InvitationGoneError, accept_invitation
from stratego_stats.friends.forms import AcceptForm
from stratego_stats.friends.models import Invitation
from stratego_stats.friends.views.player import managed_player


@require_POST
def make_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    try:
        check_may_share(request.user)
    except NotAllowedError as error:
        messages.error(request, str(error))
        return redirect("player", pk)
    if not player.user_id and not Invitation.objects.open().filter(player=player).exists():
        Invitation.objects.create(player=player, maker=request.user)
    return redirect("invite", pk)


@require_POST
def withdraw_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    managed_player(request, pk).invitations.all().delete()
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("player", pk)


@posts_only_with("to")
def invite(request: SignedInRequest, pk: int) -> HttpResponse:
    """The open invitation's link, and the form that sends it by email."""
    player = managed_player(request, pk)
    invitation = Invitation.objects.open().filter(player=player).last()
    if invitation is None or not may_share(request.user):
        return redirect("player", pk)

    name = unlinked(own_player(request.user).name)
    subject = _("%(name)s invites you to keep your Stratego games together") % {"name": name}

    def compose(*, to: str, reply_to: str, line: str) -> EmailMessage:
        values = {"sender": name, "link": invitation.link, "line": unlinked(line)}
        return from_user(subject, "friends/invitation_email.txt", values, to=to, reply_to=reply_to)

    mailing = Mailing(request)
    if mailing.send(compose):
        return redirect("invite", pk)
    context = {
        "player": player,
        "invitation": invitation,
        "mailto": mailto(subject, invitation.link),
        "mailing": mailing,
    }
    return render(request, "friends/invite.html", context)


@by_token
@harmless_twice("inbox")
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.open(), token=token)
    player = invitation.player
    user = request.user
    form = None
    is_own = user in (invitation.maker, player.log.owner)
    if isinstance(user, User) and not is_own:
        data = request.POST if request.method == "POST" else None
        form = AcceptForm(data, user=user, inviter=invitation.maker)
        if not player.log.owner_id:
            form.fields.clear()
        if form.is_valid():
            try:
                job = accept_invitation(invitation=invitation, user=user, **form.cleaned_data)
            except InvitationGoneError:
                raise Http404 from None
            except (TooManyClubsError, NotAllowedError) as error:
                form.add_error(None, str(error))
            except CannotMergeError as error:
                have_met = _("You have played against this guest, so you cannot be them.")
                form.add_error(None, str(error) or have_met)
            else:
                return follow(request, job)
    context = {
        "player": player,
        "inviter": own_player(invitation.maker).name,
        "games": Game.objects.counted().filter(sides__player=player).count(),
        "is_own": is_own,
        "form": form,
    }
    return render(request, "friends/invitation.html", context)
