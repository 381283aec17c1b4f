"""Django's settings. The environment variables that change them are listed in docs/deploying.md."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from explain.errors import InputError
from saywhy.home import home, secret_key


def _variable(name: str, pattern: str, like: str) -> str:
    """The message leaves the value out, since it may hold a password."""
    if (value := os.environ.get(name, "")) and not re.fullmatch(pattern, value):
        raise InputError(f"{name} must look like {like}")
    return value


HOME = home()
SECRET_KEY = os.environ.get("SAYWHY_SECRET_KEY") or secret_key()
DEBUG = False

# Where people reach the site, if not on this machine alone.
PUBLIC_URL = _variable("SAYWHY_URL", r"https?://[^/\s]+/?", "https://saywhy.example.org, with no path").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "annotate",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotate.guards.content_policy.ContentPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "annotate.guards.sizes.SizeMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotate.guards.outages.OutageMiddleware",
]
ROOT_URLCONF = "saywhy.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps the templates at its top; the wheel carries them inside the app.
        "DIRS": [root / "templates" for root in [Path(__file__).parent.parent] if (root / "manage.py").exists()],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "saywhy.sqlite3"}
if _url := _variable("DATABASE_URL", r"(postgres(ql)?|sqlite)://.*", "postgresql://USER:PASSWORD@HOST/NAME"):
    try:
        _database = dict(dj_database_url.parse(_url))
    except ValueError as error:
        raise InputError(f"DATABASE_URL: {error}") from None
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"}
else:  # an annotator's round is the same twenty queries every time, so PostgreSQL plans them once
    _database["OPTIONS"] = {"server_side_binding": True, "prepare_threshold": 2} | _database.get("OPTIONS", {})
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_URL = _variable("BROKER_URL", r"redis(s|\+socket)?://.*", "redis://HOST:6379/0")
CELERY_APP = "saywhy.celery.app"  # loaded with the first job, so that other commands start without it
WORK_ROOT = HOME / "work"  # a worker's own disk: scratch folders and checkpoints
TRAINING_PROCESSES = int(_variable("SAYWHY_TRAINING_PROCESSES", r"[1-9][0-9]*", "4, a number of GPUs") or 1)

AUTHENTICATION_BACKENDS = ["annotate.guards.sign_in.RateLimitedBackend"]
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600  # how long an invitation link works
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [Path(__file__).parent.parent / "narrate" / part / "static" for part in ("figures", "report")]
WHITENOISE_USE_FINDERS = True  # served from the packages themselves, so there is no collectstatic step
MEDIA_ROOT = HOME / "files"  # has no URL: views hand files to those who may read them
if _bucket := os.environ.get("SAYWHY_S3_BUCKET"):  # boto3 reads the address and keys from its own AWS_* variables
    STORAGES = {
        "default": {
            "BACKEND": "storages.backends.s3.S3Storage",
            "OPTIONS": {"bucket_name": _bucket, "max_memory_size": 2**24},
        },
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
DATA_UPLOAD_MAX_MEMORY_SIZE = 200 * 2**20  # for a list of records; annotate/guards/sizes.py holds the rest to less

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotate.api.plumbing.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "annotate.api.plumbing.StorableJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_PAGINATION_CLASS": "annotate.api.plumbing.Pages",
    "EXCEPTION_HANDLER": "annotate.api.plumbing.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Saywhy",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api",
    "ENUM_NAME_OVERRIDES": {
        "NarrationStatus": "annotate.models.Status",
        "Satisfaction": "annotate.models.studies.Satisfaction",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
