"""Everything that an operator sets comes from the environment. See docs/running.md."""

from pathlib import Path

import platformdirs

from stratego_stats.operating import environment as env

# An installed package has the templates and static files inside it; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_is_installed = (_package / "templates").is_dir()
BASE_DIR = _package if _is_installed else _package.parent
_users_folder = platformdirs.user_data_path("stratego-stats", appauthor=False)
_usual = _users_folder if _is_installed else BASE_DIR / "data"
DATA_DIR = Path(env.text("STRATEGO_DATA_DIR") or _usual).expanduser().resolve()
SQLITE_FILE = DATA_DIR / "stratego.sqlite3"
SECRET_KEY = env.secret_key("STRATEGO_SECRET_KEY", DATA_DIR)
DEBUG = env.flag("STRATEGO_DEBUG", default=False)
SIGNUP = env.choice("STRATEGO_SIGNUP", ("open", "invitation", "closed"), default="open")
SIGNUP_IS_SET = bool(env.text("STRATEGO_SIGNUP"))
WORKERS = env.number("STRATEGO_WORKERS", default=2, least=1, most=64)
THREADS_A_WORKER = 4
PORT = env.number("STRATEGO_PORT", default=8000, least=1, most=65535)
IN_CONTAINER = env.flag("STRATEGO_IN_CONTAINER", default=False)

# Links that leave the site are built from this, never from a request's Host header.
_site = env.site_url("SITE_URL", default="http://127.0.0.1:8000")
SITE_URL = _site.geturl()
ALLOWED_HOSTS = [
    f"[{_site.hostname}]" if "[" in _site.netloc else str(_site.hostname),
    "localhost",
    "127.0.0.1",
    "[::1]",
    *env.host_names("ALLOWED_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

ALLAUTH_TRUSTED_PROXY_COUNT = env.number("STRATEGO_PROXIES", default=0, least=0, most=9)
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("STRATEGO_HSTS_SUBDOMAINS", default=True)
SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS
if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_HSTS_SECONDS = 60 * 60 * 24 * 365
    if ALLAUTH_TRUSTED_PROXY_COUNT:
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers answer it with an error on plain HTTP
SESSION_COOKIE_AGE = 60 * 60 * 24 * 180  # weeks can pass between two games

INSTALLED_APPS = [
    "stratego_stats",
    "stratego_stats.api",
    "stratego_stats.operating",
    "stratego_stats.sharing",
    "stratego_stats.setups",
    "stratego_stats.tournaments",
    "stratego_stats.clubs",
    "stratego_stats.friends",
    "stratego_stats.dashboards",
    "stratego_stats.common",
    "games",
    "jobs",
    "players",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "stratego_stats.site.middleware.language_of_one_request",
    "stratego_stats.site.middleware.scheme_of_the_site",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "stratego_stats.site.middleware.TextGZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "stratego_stats.site.middleware.whole_bodies_only",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "players.middleware.personal_pages",
]

ROOT_URLCONF = "stratego_stats.urls"
WSGI_APPLICATION = "stratego_stats.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "stratego_stats.site.context_processors.site",
            ],
        },
    },
]
FORM_RENDERER = "stratego_stats.site.renderers.SiteFormRenderer"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOCK_SECONDS = 20  # the longest that a write waits for another
_database = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": SQLITE_FILE,
}
if _database["ENGINE"].endswith("sqlite3"):
    _database.update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
    # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of waiting.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    _database.update(ENGINE="stratego_stats.operating.postgresql", CONN_MAX_AGE=0)
    _pool = {
        "min_size": 1,
        "max_size": 2 * THREADS_A_WORKER,
        "timeout": 3,
        # The pool waits twice as long after each failure. Giving up soon lets a request try anew.
        "reconnect_timeout": 2,
    }
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {}), "pool": _pool}
DATABASES = {"default": _database}

CACHES = {
    # Rate limits count here, so all workers must see the same entries.
    "default": {
        "BACKEND": "stratego_stats.operating.cache.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # What is derived from a log, keyed by its version. Each worker may keep its own.
    "derived": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 24 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 150},
    },
}

# What takes a saved game to friends and clubs.
GAME_DELIVERY = "stratego_stats.friends.delivery.deliver"
# What answers the questions in `games/tournaments.py`.
TOURNAMENTS = "stratego_stats.tournaments.hooks.ClubTournaments"

HAS_JOB_RUNNER = False  # `serve` turns it on. Elsewhere, whoever starts a job runs it.
# Jobs are stored under these keys, so a key stays the same when its class moves.
JOB_KINDS = {
    "read_files": "games.importing.jobs.reading.ReadFiles",
    "import": "games.importing.jobs.adding.AddGames",
    "import_by_command": "games.importing.jobs.adding.AddGamesByCommand",
    "undo_import": "games.importing.jobs.undoing.UndoImport",
    "erase_log": "games.erasing.EraseLog",
    "deliver": "stratego_stats.friends.jobs.Deliver",
    "invitation": "stratego_stats.friends.jobs.AcceptInvitation",
    "merge": "stratego_stats.friends.jobs.MergePlayers",
    "rejoin": "stratego_stats.friends.jobs.FetchClubGames",
    "confirm_all": "stratego_stats.friends.confirming.ConfirmAll",
    "match": "stratego_stats.friends.confirming.MatchHistories",
    "undo_answer": "stratego_stats.friends.undoing.UndoAnswer",
    "start_family": "stratego_stats.clubs.families.StartFamily",
    "send_games": "stratego_stats.clubs.sending.SendGames",
    "child_games": "stratego_stats.clubs.children.FetchChildsGames",
    "drop_offers": "stratego_stats.friends.jobs.DropOffers",
    "offer_mail": "stratego_stats.friends.notifications.OfferMail",
    "delete_account": "stratego_stats.operating.account_deletion.DeleteAccount",
    "backup": "stratego_stats.operating.daily_backups.job.BackUp",
    "tidy": "stratego_stats.operating.housekeeping.Tidy",
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "stratego_stats.site.storage.StaticStorage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands")]
LANGUAGE_COOKIE_AGE = 60 * 60 * 24 * 365
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_package / "locale"]
FORMAT_MODULE_PATH = "stratego_stats.site.locale_formats"
TIME_ZONE = "UTC"

# Where the environment is silent the owner chooses, so read these through `players.choices`.
MAIL_ENABLED = bool(env.text("EMAIL_URL"))
vars().update(env.mail_server("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender("EMAIL_FROM", f"Stratego Stats <stratego@{_site.hostname}>")
SENDER_IS_SET = bool(env.text("EMAIL_FROM"))
SMTP_BACKEND = env.SMTP_BACKEND

CARD_FONT = env.font_file("STRATEGO_CARD_FONT")

API_RATE = env.rate("STRATEGO_API_RATE", default="1200/m")
DATA_UPLOAD_MAX_NUMBER_FILES = 500
MOST_UPLOAD_BYTES = 60_000_000  # a little over what an import takes, which explains its own limit
_photo_megabytes = env.number("STRATEGO_PHOTO_QUOTA", default=200, least=1, most=10_000)
PHOTO_QUOTA_BYTES = _photo_megabytes * 1_000_000  # for each user
MOST_IMPORT_BYTES = PHOTO_QUOTA_BYTES + MOST_UPLOAD_BYTES  # so that a full export goes back in
MAY_UPLOAD = "stratego_stats.site.senders.is_known"  # asked before a large body is received
STALL_SECONDS = 60  # the longest silence in the middle of a request

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "stratego_stats.site.signup.SignupAdapter"
ACCOUNT_FORMS = {
    "login": "players.forms.LoginForm",
    "signup": "players.forms.SignupForm",
    "reset_password": "players.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "players.models.HANDLE_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_RATE_LIMITS = {"confirm_email": "3/10m/key"}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
MFA_ADAPTER = "stratego_stats.site.two_factor.TwoFactorAdapter"
MFA_FORMS = {"activate_totp": "stratego_stats.site.two_factor.ActivateForm"}
MFA_TOTP_TOLERANCE = 1  # a home server's clock may drift
MFA_ALLOW_UNVERIFIED_EMAIL = True  # on a site without mail, no address is ever verified

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "stratego_stats.operating.log_format.TokenFreeFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        name: {"handlers": [], "level": "ERROR", "propagate": True}
        for name in ("django", "psycopg", "_granian")
    },
}
