import itertools

from allauth.account.models import EmailAddress
from django.db import transaction

from players.faces import free_colours
from players.models import Child, Log, Player, User
from players.names import MAX_NAME_LENGTH, name_key, one_line
from players.spellings import remember_spelling
from players.writing import writing


class NameTakenError(Exception):
    """Another player in the log has that name."""


class EmailTakenError(Exception):
    """Another account has that address."""


def rename_player(*, player: Player, name: str) -> None:
    with writing(player.log):
        if player.log.players.filter(key=name_key(name)).exclude(pk=player.pk).exists():
            raise NameTakenError
        player.refresh_from_db(fields=["name"])
        former_name = player.name
        player.name = one_line(name)
        player.key = name_key(name)
        player.save(update_fields=["name", "key"])
        player.log.spellings.filter(key=player.key).delete()
        remember_spelling(player, former_name)


def rename_in_clubs(*, user: User, name: str) -> list[Log]:
    """Returns the clubs in which another player has that name, and the user keeps theirs."""
    taken = []
    for player in user.players.filter(log__in=user.club_logs()).select_related("log"):
        try:
            rename_player(player=player, name=name)
        except NameTakenError:
            taken.append(player.log)
    return taken


def forget_spelling(*, player: Player, name: str) -> None:
    """So that the name is free for someone else."""
    with writing(player.log):
        player.spellings.filter(key=name_key(name)).delete()


def set_archived(*, player: Player, is_archived: bool) -> None:
    with writing(player.log):
        player.is_archived = is_archived
        player.save(update_fields=["is_archived"])


def add_player(*, log: Log, name: str, user: User | None = None) -> Player:
    """Under that name or, if it is taken, with a number after it."""
    numbered = (f"{name[: MAX_NAME_LENGTH - 6]} ({number})" for number in itertools.count(2))
    names = itertools.chain([name], numbered)
    free = next(name for name in names if not log.players.filter(key=name_key(name)).exists())
    colour = next(free_colours(log))
    return log.players.create(name=free, key=name_key(free), user=user, face_colour=colour)


@transaction.atomic
def replace_email(*, user: User, email: str) -> None:
    """Change the address at once, unverified: for a site that cannot send mail."""
    if EmailAddress.objects.filter(email=email).exclude(user=user).exists():
        raise EmailTakenError
    EmailAddress.objects.filter(user=user).delete()
    if email:
        EmailAddress.objects.create(user=user, email=email, primary=True)
        Child.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])


def verified_email(user: User) -> str | None:
    address = EmailAddress.objects.filter(user=user, primary=True, verified=True).first()
    return address.email if address else None
