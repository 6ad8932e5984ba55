"""Finding a set-up by its address. Anyone but its owner gets 404."""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from games.models import Game, SavedSetup
from games.setups.library import Entry
from players.access import get_visible_or_404
from players.models import User


def own_saved_setup(user: User, uuid: UUID) -> SavedSetup:
    return get_object_or_404(SavedSetup.objects.select_related("log"), log__owner=user, uuid=uuid)


def saved_entry(library: list[Entry], uuid: UUID) -> Entry:
    for entry in library:
        if entry.saved and entry.saved.uuid == uuid:
            return entry
    raise Http404


def played_entry(user: User, library: list[Entry], game_uuid: UUID) -> Entry:
    """The entry that has the set-up which the user played in that game."""
    game = get_visible_or_404(user, Game.objects.only("common_key"), uuid=game_uuid)
    for entry in library:
        if entry.was_played_in(game):
            return entry
    raise Http404
