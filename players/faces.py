"""What stands beside a player's name: initials or an emblem on a colour, or a photo."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, Self
from uuid import UUID

from django.db.models import Count

from players.models import FaceColour, Log

COLOURS = FaceColour.values
FACE_FIELDS = ("pk", "name", "face_colour", "face_emblem", "face_photo")


class HasFace(Protocol):
    """A player, or a named row of `FACE_FIELDS`."""

    @property
    def pk(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def face_colour(self) -> str: ...
    @property
    def face_emblem(self) -> str: ...
    @property
    def face_photo(self) -> UUID | None: ...


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    colour: str
    emblem: str = ""
    photo: UUID | None = None
    player: int | None = None

    @classmethod
    def of(cls, player: HasFace) -> Self:
        return cls(
            name=player.name,
            colour=player.face_colour or COLOURS[player.pk % len(COLOURS)],
            emblem=player.face_emblem,
            photo=player.face_photo,
            player=player.pk,
        )

    @classmethod
    def of_name(cls, name: str) -> Self:
        """For someone who is no player in the reader's log, as in a link."""
        return cls(name=name, colour=COLOURS[zlib.crc32(name.encode()) % len(COLOURS)])

    @property
    def initials(self) -> str:
        """Of the first word and the last: "Anna de Vries" is AV, and "Sam (2)" is S2."""
        words = ("".join(filter(str.isalnum, word)) for word in self.name.split())
        letters = [word[0].upper()[0] for word in words if word]
        if len(letters) > 1:
            return letters[0] + letters[-1]
        return letters[0] if letters else self.name[:1]


class Faces:
    """The faces of one log's players, for a page that knows them only by key or by name."""

    def __init__(self, players: Iterable[HasFace] = ()) -> None:
        self.by_key = {player.pk: Face.of(player) for player in players}
        self._by_name = {face.name: face for face in self.by_key.values()}

    @classmethod
    def in_log(cls, log: Log) -> Self:
        return cls(log.players.values_list(*FACE_FIELDS, named=True))

    def named(self, name: str) -> Face:
        return self._by_name.get(name) or Face.of_name(name)


def free_colours(log: Log) -> Iterator[str]:
    """Colours for new players, without end: each time the one that the log has least."""
    uses = Counter(dict(log.players.values_list("face_colour").annotate(Count("pk"))))
    while True:
        colour = min(COLOURS, key=lambda colour: uses[colour])
        uses[colour] += 1
        yield colour
