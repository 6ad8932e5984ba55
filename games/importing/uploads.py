"""From the files of a request to an import."""

from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from games.formats.entries import MAX_FILE_BYTES
from games.formats.full_export import FullExport
from games.importing import services
from games.models import Import
from players.models import Log, User
from players.names import one_line


class TooMuchError(Exception):
    """Its text is for the user."""


def keep_uploads(*, user: User, log: Log, uploads: Sequence[UploadedFile]) -> Import:
    """Of a full export only the games count towards the limit, and are held in memory."""
    files = []
    exports = []
    room = MAX_FILE_BYTES
    for upload in uploads:
        if full_export := FullExport.open(upload):
            exports.append(full_export)
        data = full_export.games() if full_export else upload.read(room + 1)
        room -= len(data)
        if room < 0:
            message = _("That is more than %(megabytes)d MB. Bring it in parts.")
            raise TooMuchError(message % {"megabytes": MAX_FILE_BYTES // 1_000_000})
        files.append((one_line(upload.name or "")[:200], data))
    return services.upload(user=user, files=files, exports=exports, log=log)
