"""One player's page: renaming, merging, archiving, and the connection with them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.merging import Merge
from games.opponents import known_names
from games.views.faces import face_choices
from jobs.views import follow
from players.access import SignedInRequest, get_visible_or_404, is_admin, player_in, require_admin
from players.faces import Faces
from players.models import Player
from players.services import NameTakenError, forget_spelling, set_archived
from players.spellings import resolve_names
from players.views import rename_and_report
from stratego_stats.common.repeats import harmless_twice
from stratego_stats.common.stale_pages import posts_only_with
from stratego_stats.friends.connections import disconnect
from stratego_stats.friends.forms import RenameForm
from stratego_stats.friends.jobs import start_merge
from stratego_stats.friends.models import Channel, Invitation


def managed_player(request: SignedInRequest, pk: int) -> Player:
    player = get_visible_or_404(request.user, Player.objects.select_related("log"), pk=pk)
    require_admin(request.user, player.log)
    return player


@posts_only_with("name")
def player_page(request: SignedInRequest, pk: int) -> HttpResponse:
    user = request.user
    player = get_visible_or_404(user, Player.objects.select_related("log"), pk=pk)
    log = player.log
    form = RenameForm(initial={"name": player.name})
    if request.method == "POST":
        require_admin(user, log)
        form = RenameForm(request.POST)
        if form.is_valid() and _rename(request, player, form):
            return _saved(request, player)
    me = player_in(user, log)
    context = {
        "player": player,
        "me": me,
        "log": log,
        "form": form,
        "spellings": player.spellings.exclude(key__in=log.players.values("key")).order_by("key"),
        "channel": _channel_from(player),
        "may_manage": is_admin(user, log),
        "is_invited": Invitation.objects.open().filter(player=player).exists(),
        "known_names": known_names(me),
        **face_choices(user, player),
    }
    return render(request, "friends/player.html", context)


@harmless_twice("players")
def merge_page(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    name = request.GET.get("into", "")
    other = resolve_names(player.log, [name]).get(name)
    if other is None or other == player:
        messages.error(
            request, _("No other player here is called “%(name)s”.") % {"name": name[:100]}
        )
        return redirect("player", pk)
    merge = Merge(player, other)
    if request.method == "POST":
        if merge.is_possible:
            return follow(request, start_merge(gone=player, kept=other, user=request.user))
        messages.error(request, _("Nothing is changed."))
    context = {
        "merge": merge,
        "faces": Faces.in_log(player.log),
        "log": player.log,
        "total": merge.moved.count() + Merge(other, player).moved.count(),
        "rows": [
            (game.get_absolute_url(), game.record())
            for game in merge.between_them.with_sides()[:20]
        ],
    }
    return render(request, "friends/merge.html", context)


@require_POST
def archive(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    set_archived(player=player, is_archived=request.POST.get("archive") == "yes")
    return _saved(request, player)


@require_POST
def forget(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    forget_spelling(player=player, name=request.POST.get("spelling", ""))
    return _saved(request, player)


@require_POST
def trust(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    if channel := _channel_from(player):
        channel.is_trusted = request.POST.get("trust") == "yes"
        channel.save(update_fields=["is_trusted"])
        return _saved(request, player)
    return redirect("player", pk)


@require_POST
def end_connection(request: SignedInRequest, pk: int) -> HttpResponse:
    player = managed_player(request, pk)
    if channel := _channel_from(player):
        disconnect(channel.source, channel.target)
        return _saved(request, player)
    return redirect("player", pk)


def _channel_from(player: Player) -> Channel | None:
    """By which a friend's games reach this log. Guests and a club's members have none."""
    if player.user_id is None or player.log.is_club:
        return None
    return Channel.objects.filter(source__owner=player.user_id, target=player.log).first()


def _rename(request: SignedInRequest, player: Player, form: RenameForm) -> bool:
    """Whether it worked. If not, the form says why."""
    try:
        rename_and_report(request, player, form.cleaned_data["name"])
    except NameTakenError:
        form.add_error(
            "name", _("Another player has that name. If they are one person, merge them below.")
        )
        return False
    return True


def _saved(request: SignedInRequest, player: Player) -> HttpResponse:
    messages.success(request, _("The change is saved."))
    return redirect("player", player.pk)
