import atexit
import os
import shutil
import tempfile

from tests.server import SETTINGS

# Before the site's settings are read, so that no test touches an operator's data or mail.
for _name in filter(SETTINGS.match, list(os.environ)):
    del os.environ[_name]
os.environ["STRATEGO_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="stratego-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from stratego_stats.settings import *  # noqa: E402, F403
from stratego_stats.settings import DATA_DIR, DATABASES  # noqa: E402

if os.environ["DATABASE_URL"]:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 30  # the live server has many threads
else:
    # A file, so that the live server's threads each have a connection as in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
    DATABASES["default"]["CONN_MAX_AGE"] = 0
HAS_JOB_RUNNER = True  # as under `serve`; a test runs large jobs with `run_due_jobs`
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
