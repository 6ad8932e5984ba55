from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.merging import CannotMergeError
from games.models import Game
from players.access import SignedInRequest, own_player
from players.models import User
from stratego_stats.common.links import mailto
from stratego_stats.common.mail.mailing import Mailing
from stratego_stats.common.mail.message import from_user, unlinked
from stratego_stats.common.tokens import by_token
from stratego_stats.friends.connections import InvitationGoneError, accept_invitation
from stratego_stats.friends.forms import AcceptForm
from stratego_stats.friends.models import Invitation
from stratego_stats.friends.views.player import managed_player


def invite(request: SignedInRequest, pk: int) -> HttpResponse:
    player, user, data = managed_player(request, pk), request.user, request.POST
    invitations = Invitation.objects.open().filter(player=player)
    if "withdraw" in data:
        player.invitations.all().delete()
        messages.success(request, _("The invitation is withdrawn."))
    elif "make" in data and not player.user_id and not invitations.exists():
        Invitation.objects.create(player=player, maker=user)
    if not (invitation := invitations.last()):
        return redirect("player", pk)
    if "make" in data:
        return redirect("invite", pk)

    name = unlinked(own_player(user).name)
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
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.open(), token=token)
    player, user, form = invitation.player, request.user, None
    is_own = user in (invitation.maker, player.log.owner)
    if isinstance(user, User) and not is_own:
        data = request.POST if request.method == "POST" else None
        form = AcceptForm(data, user=user, inviter=invitation.maker)
        if not player.log.owner_id:
            form.fields.clear()
        if form.is_valid():
            try:
                accept_invitation(invitation=invitation, user=user, **form.cleaned_data)
            except InvitationGoneError:
                raise Http404 from None
            except CannotMergeError:
                form.add_error(
                    None, _("You have played against this guest, so you cannot be them.")
                )
            else:
                messages.success(
                    request, _("You are connected. Games that you play together are logged once.")
                )
                return redirect("inbox")
    context = {
        "player": player,
        "inviter": own_player(invitation.maker).name,
        "games": Game.objects.counted().filter(sides__player=player).count(),
        "is_own": is_own,
        "form": form,
    }
    return render(request, "friends/invitation.html", context)
