"""The photos and faces of a full export. Each is read only when its turn comes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import QuerySet

from games.formats.full_export import Entry, FaceEntry, PhotoEntry
from games.models import Game, Photo, PhotoFile
from games.opponents import known_players
from players.face_services import portrait_of
from players.faces import Face
from players.models import Player


def pictures_of(
    exported: Mapping[Player, QuerySet[Game]], photos: QuerySet[Photo]
) -> Iterator[tuple[Entry, bytes | None]]:
    """`exported` has the games of each log, by the user's own player there."""
    yield from _photos(list(exported.values()), photos)
    yield from _faces(list(exported))


def _photos(
    exported: Sequence[QuerySet[Game]], photos: QuerySet[Photo]
) -> Iterator[tuple[PhotoEntry, bytes]]:
    """A photo of any copy of a game goes with the copy that is `exported`."""
    with_photos = photos.values("game__common_key")
    games = {
        common_key: (uuid, date)
        for part in exported
        for common_key, uuid, date in part.filter(common_key__in=with_photos).values_list(
            "common_key", "uuid", "date"
        )
    }
    numbers: Counter[str] = Counter()
    for key, common_key in list(photos.values_list("pk", "game__common_key")):
        if common_key not in games:
            continue
        jpeg = PhotoFile.objects.filter(pk=key).values_list("jpeg", flat=True).first()
        if jpeg is None:  # it was removed meanwhile
            continue
        uuid, date = games[common_key]
        day = date.isoformat() if date else "undated"
        numbers[day] += 1
        yield PhotoEntry(str(uuid), f"photos/{day}-{numbers[day]}.jpg"), bytes(jpeg)


def _faces(selves: Sequence[Player]) -> Iterator[tuple[FaceEntry, bytes | None]]:
    for me in selves:
        for player in known_players(me):
            portrait = portrait_of(player) if player.face_photo else None
            entry = FaceEntry(
                name=player.name,
                me=player == me,
                colour=Face.of(player).colour,
                emblem=player.face_emblem,
                file=f"faces/{player.pk}.jpg" if portrait else "",
            )
            yield entry, portrait
