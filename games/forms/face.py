from typing import Any

from django import forms

from games.rules import RANKS
from games.wording.labels import RANK_NAMES
from players.faces import Face
from players.models import FaceColour, Player

KEEP_PHOTO = "photo"


class FaceForm(forms.Form):
    colour = forms.ChoiceField(choices=FaceColour)
    emblem = forms.ChoiceField(choices=[(key, key) for key in (KEEP_PHOTO, *RANKS)], required=False)
    everywhere = forms.BooleanField(required=False)

    def __init__(self, data: Any = None, *, player: Player) -> None:
        super().__init__(data)
        self.face = Face.of(player)

    def emblems(self) -> list[tuple[str, Face]]:
        """Each insignia's name, and the player's face with it."""
        return [
            (str(RANK_NAMES[rank]), Face(self.face.name, self.face.colour, emblem=rank))
            for rank in RANKS
        ]

    def initials(self) -> Face:
        return Face(self.face.name, self.face.colour)
