"""A user's private notes on the people they play against."""

from django.db.models import Q, QuerySet

from games.models import PlayerNote
from players.models import Player, User
from players.writing import writing


def notes_of(user: User) -> QuerySet[PlayerNote]:
    """All of them with their players, in whichever log, the oldest first."""
    return user.player_notes.select_related("player").order_by("pk")


def note_on(player: Player, user: User) -> str:
    return player.notes.filter(writer=user).values_list("text", flat=True).first() or ""


def notes_elsewhere(player: Player, user: User) -> QuerySet[PlayerNote]:
    """On the same account or name in the user's other logs, such as their family's."""
    namesake = Q(player__key=player.key)
    if player.user_id:
        namesake = Q(player__user=player.user_id) | (namesake & Q(player__user=None))
    notes = notes_of(user).filter(namesake, player__log__memberships__user=user)
    return notes.exclude(player__log=player.log_id).select_related("player__log")


def write_note(*, user: User, player: Player, text: str) -> None:
    """In place of what was there. An empty text removes the note."""
    text = text.strip()
    with writing(player.log):
        if text:
            player.notes.update_or_create(writer=user, defaults={"text": text})
        else:
            player.notes.filter(writer=user).delete()


def add_to_note(*, user: User, player: Player, text: str) -> None:
    """Below what is there, unless it is there already. So adding twice is harmless."""
    text = text.strip()
    with writing(player.log):
        earlier = note_on(player, user)
        if f"\n{text}\n" not in f"\n{earlier}\n":
            write_note(user=user, player=player, text=f"{earlier}\n\n{text}")


def merge_notes(*, gone: Player, kept: Player) -> None:
    """Whoever wrote about both keeps both texts."""
    for note in gone.notes.select_related("writer"):
        add_to_note(user=note.writer, player=kept, text=note.text)
    gone.notes.all().delete()
