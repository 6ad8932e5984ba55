"""The guests of a club who may be the person that is about to join it."""

from difflib import get_close_matches

from players.access import own_player
from players.models import Player, User
from players.names import name_key
from stratego_stats.clubs.models import Club, FormerMember
from stratego_stats.clubs.services import former_player

_MOST_ASKED = 3
_LIKENESS = 0.7


def namesakes(club: Club, user: User) -> list[Player]:
    """Those with much the same name, or first name. For any other guest there are invitations."""
    if club.log.memberships.filter(user=user).exists() or former_player(club, user):
        return []
    # A former member's place is kept for their return.
    guests = club.log.players.filter(user=None).exclude(
        pk__in=FormerMember.objects.values("player")
    )
    names = {name_key(own_player(user).name), name_key(user.username)}
    first_names = [_first_word(own_player(user).name), _first_word(user.username)]
    alike = [
        guest
        for guest in guests
        if get_close_matches(guest.key, names, cutoff=_LIKENESS)
        or _first_word(guest.name) in first_names
    ]
    alike.sort(key=lambda guest: (guest.key not in names, guest.key))
    return alike[:_MOST_ASKED]


def _first_word(name: str) -> str:
    return name_key(name.split()[0])
