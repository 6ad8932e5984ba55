"""What a user does on the import's pages."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.services import run_due_jobs
from tests.factories import games_of
from tests.support import form_values


def upload(client, *contents):
    files = [
        SimpleUploadedFile(f"f{n}", c if isinstance(c, bytes) else c.encode())
        for n, c in enumerate(contents)
    ]
    return client.post("/games/files/", {"files": files})["Location"]


def confirm(client, url, **answers):
    return client.post(f"{url}confirm/", answers, follow=True)


def submit(client, url, route, changes=None):
    """The whole form, as a browser sends it. A change names its field by how that starts."""
    run_due_jobs()
    form = form_values(client.get(url), "preview")
    fields = client.get(url).context["preview"]["fields"]
    for start, value in (changes or {}).items():
        form[next((field for field in fields if field.startswith(start)), start)] = value
    client.post(f"{url}{route}/", form)
    run_due_jobs()
    return client.get(url)


def change(client, url, changes):
    return submit(client, url, "read", changes)


def add(client, url):
    return submit(client, url, "confirm")


def bring(client, content, changes=None):
    url = upload(client, content)
    change(client, url, changes)
    add(client, url)
    return url


def own_results(user):
    return [side.result for game in games_of(user) for side in game.sides if side.me]


def opponents(user):
    return [side.name for game in games_of(user) for side in game.sides if not side.me]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
