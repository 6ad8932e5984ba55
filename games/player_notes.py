"""A user's private notes on the people they play against."""

from django.db.models import Q, QuerySet

from games.models import PlayerNote
from players.models import Log, Player, User
from players.services import add_player
from players.spellings import resolve_names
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


def add_to_own_log(*, user: User, name: str, text: str) -> None:
    """As `add_to_note`, on the player of that name, who is added if there is none."""
    log = user.own_log
    with writing(log):
        player = resolve_names(log, [name]).get(name) or add_player(log=log, name=name)
        add_to_note(user=user, player=player, text=text)


def take_notes_along(user: User, club: Log) -> None:
    """To the own log of a member who leaves, where another member may have another name."""
    notes = notes_of(user).filter(player__log=club)
    linked = dict(user.own_log.players.exclude(user=None).values_list("user", "name"))
    for note in notes:
        name = linked.get(note.player.user_id or 0, note.player.name)
        add_to_own_log(user=user, name=name, text=note.text)
    notes.delete()


def merge_notes(*, gone: Player, kept: Player) -> None:
    """Whoever wrote about both keeps both texts."""
    for note in gone.notes.select_related("writer"):
        add_to_note(user=note.writer, player=kept, text=note.text)
    gone.notes.all().delete()
