from games.models.armies import SavedArmy
from games.models.changes import Change
from games.models.games import BIN_TIME, Game, GameQuerySet, PurgedGame, Side
from games.models.imports import (
    Import,
    ImportedFile,
    ImportFile,
    ImportPart,
    ImportPicture,
    SheetMemory,
)
from games.models.photos import Photo, PhotoFile
from games.models.player_notes import PlayerNote
from games.models.setups import NotedSetups, SavedSetup

__all__ = [
    "BIN_TIME",
    "Change",
    "Game",
    "GameQuerySet",
    "Import",
    "ImportFile",
    "ImportPart",
    "ImportPicture",
    "ImportedFile",
    "NotedSetups",
    "Photo",
    "PhotoFile",
    "PlayerNote",
    "PurgedGame",
    "SavedArmy",
    "SavedSetup",
    "SheetMemory",
    "Side",
]
