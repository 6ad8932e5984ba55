"""Every change to a player's face."""

from uuid import uuid4

from django.utils.translation import gettext as _

from players.models import Player, Portrait
from players.pictures import PictureRefusedError
from players.writing import writing

MOST_PORTRAITS = 500  # in one log


def set_face(
    *, player: Player, colour: str, emblem: str = "", portrait: bytes | None = None
) -> None:
    """The whole face: without an emblem or a portrait it is their initials.

    `portrait` comes from `players.pictures.as_portrait`, or from another player.
    """
    with writing(player.log):
        if portrait is None:
            Portrait.objects.filter(player=player).delete()
        else:
            _check_room(player)
            Portrait.objects.update_or_create(player=player, defaults={"jpeg": portrait})
        player.face_colour = colour
        player.face_emblem = emblem
        player.face_photo = None if portrait is None else uuid4()
        player.save(update_fields=["face_colour", "face_emblem", "face_photo"])


def portrait_of(player: Player) -> bytes | None:
    jpeg = Portrait.objects.filter(player=player).values_list("jpeg", flat=True).first()
    return None if jpeg is None else bytes(jpeg)


def copy_face(*, source: Player, target: Player) -> None:
    """Plain initials replace no chosen face, and take no colour that the log has already."""
    if not source.has_chosen_face:
        is_taken = target.log.players.filter(face_colour=source.face_colour).exists()
        if is_taken or target.has_chosen_face or not source.face_colour:
            return
    portrait = portrait_of(source) if _has_room(target) else None
    set_face(player=target, colour=source.face_colour, emblem=source.face_emblem, portrait=portrait)


def merge_faces(*, gone: Player, kept: Player) -> None:
    """The face that was chosen stays, and `kept`'s if both were."""
    if gone.has_chosen_face and not kept.has_chosen_face:
        copy_face(source=gone, target=kept)
    remove_portrait(player=gone)


def remove_portrait(*, player: Player) -> None:
    if player.face_photo:
        set_face(player=player, colour=player.face_colour, emblem=player.face_emblem)


def _has_room(player: Player) -> bool:
    others = Portrait.objects.filter(player__log=player.log_id).exclude(player=player)
    return others.count() < MOST_PORTRAITS


def _check_room(player: Player) -> None:
    if not _has_room(player):
        reason = _("%(count)d players here have a photo, which is the limit.")
        raise PictureRefusedError(reason % {"count": MOST_PORTRAITS})
