"""The photos and faces of a full export: kept aside on upload, and added after its games."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import cast
from uuid import UUID

from django.conf import settings

from games import photos
from games.formats import FileFault, UnreadableFileError
from games.formats.full_export import Entry, FaceEntry, FullExport, PhotoEntry
from games.importing.checking import id_key
from games.models import Game, Import, ImportPicture, Photo
from games.rules import RANKS
from games.wording.imports import words_for
from jobs.batches import batches_of
from jobs.models import Job
from jobs.work import Steps
from players.face_services import set_face
from players.models import FaceColour, Log, Player, User
from players.pictures import MOST_BYTES, PictureRefusedError, as_photo, as_portrait
from players.spellings import resolve_names
from players.writing import writing

_BYTES_A_STEP = 4_000_000
_ROWS_A_STEP = 200


def keep_pictures(import_: Import, exports: Sequence[FullExport]) -> None:
    """Less the photos that the log has already, so that the preview counts only new ones.

    It works in short transactions. UnreadableFileError refuses the whole upload.
    """
    waiting: list[ImportPicture] = []
    waiting_bytes = 0
    for entry, data in _unpacked(exports):
        if isinstance(entry, FaceEntry):
            waiting.append(ImportPicture(of_import=import_, face=asdict(entry), data=data))
        elif data and not _is_there(import_.log, entry, data):
            waiting.append(ImportPicture(of_import=import_, game=entry.game, data=data))
        waiting_bytes += len(data)
        if waiting_bytes > _BYTES_A_STEP or len(waiting) >= _ROWS_A_STEP:
            ImportPicture.objects.bulk_create(waiting)
            waiting = []
            waiting_bytes = 0
    ImportPicture.objects.bulk_create(waiting)


def drop_pictures(import_: Import) -> None:
    for batch in batches_of(import_.pictures.all(), photos.PHOTOS_A_STEP):
        batch.delete()


def add_pictures(import_: Import, me: Player, job: Job) -> Steps:
    """One a step. The import's outcome counts the photos that were added and left out."""
    keys = list(import_.pictures.order_by("pk").values_list("pk", flat=True))
    if keys:
        job.report(done=0, total=len(keys))
    for key in keys:
        waiting = import_.pictures.get(pk=key)
        try:
            if waiting.face:
                _add_face(waiting, me)
            else:
                _add_photo(waiting, import_, me)
        except PictureRefusedError as error:
            with writing(import_.log):
                _count(import_, "photos_left_out", why_left_out=str(error))
                import_.pictures.filter(pk=key).delete()
        job.report(done=job.done + 1)
        yield


def _unpacked(exports: Sequence[FullExport]) -> Iterator[tuple[Entry, bytes]]:
    all_bytes = 0
    for export in exports:
        for entry in export.entries():
            data = export.read(entry.file, MOST_BYTES) if export.has(entry.file) else b""
            all_bytes += len(data)
            if all_bytes > settings.MOST_IMPORT_BYTES:
                megabytes = settings.MOST_IMPORT_BYTES // 1_000_000
                raise UnreadableFileError(FileFault.ZIP_TOO_LARGE, megabytes=megabytes)
            yield entry, data


def _is_there(log: Log, entry: PhotoEntry, data: bytes) -> bool:
    game = _game_known_as(log, entry.game)
    return Photo.objects.filter(game=game, digest=photos.digest_of(data)).exists()


def _game_known_as(log: Log, identity: str) -> Game | None:
    """The one that was imported under that id, or the one that was exported under it."""
    games = log.games.filter(is_staged=False)
    if imported := games.from_sources([id_key(identity)]).first():
        return imported
    try:
        return games.filter(uuid=UUID(identity)).first()
    except ValueError:
        return None


def _add_photo(waiting: ImportPicture, import_: Import, me: Player) -> None:
    picture = as_photo(bytes(waiting.data))
    user = cast(User, me.user)
    with writing(import_.log):
        game = _game_known_as(import_.log, waiting.game)
        if game is None or game.deleted_at:
            raise PictureRefusedError(str(words_for(import_.log).game_not_there))
        if photos.restore_photo(game=game, user=user, picture=picture, of_import=import_):
            _count(import_, "photos")
        waiting.delete()


def _add_face(waiting: ImportPicture, me: Player) -> None:
    """A face that was chosen here stays, and so does the colour of a player with earlier games."""
    entry = FaceEntry(**(waiting.face or {}))
    emblem = entry.emblem if entry.emblem in RANKS else ""
    portrait = as_portrait(bytes(waiting.data)) if waiting.data else None
    with writing(me.log):
        me.refresh_from_db(fields=["face_emblem", "face_photo"])
        player = _whose_face(entry, me)
        if player and not player.has_chosen_face and entry.colour in FaceColour.values:
            earlier = player.sides.exclude(game__imported_by=waiting.of_import_id)
            if emblem or portrait or not earlier.exists():
                set_face(player=player, colour=entry.colour, emblem=emblem, portrait=portrait)
        waiting.delete()


def _whose_face(entry: FaceEntry, me: Player) -> Player | None:
    """In a club it goes by the name, and other members choose their own."""
    if entry.me and not me.log.is_club:
        return me
    player = resolve_names(me.log, [entry.name]).get(entry.name)
    is_another_member = player and me.log.is_club and player.user_id not in (None, me.user_id)
    return None if is_another_member else player


def _count(import_: Import, name: str, **details: str) -> None:
    import_.refresh_from_db(fields=["outcome"])
    outcome = import_.outcome or {}
    import_.outcome = {**outcome, name: outcome.get(name, 0) + 1, **details}
    import_.save(update_fields=["outcome"])
