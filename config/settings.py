"""Settings come from the environment; docs/hosting.md lists them."""

import hashlib
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf import global_settings

from config.hosting import environment
from config.hosting.secret import secret_key

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout, beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.text("MUSTERBOOK_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.switch("MUSTERBOOK_DEBUG", default=False)
ALLOWED_HOSTS = [
    *map(str.strip, filter(None, environment.text("MUSTERBOOK_HOSTS").split(","))),
    "127.0.0.1",
    "localhost",
    "[::1]",
]
RATE_LIMITS = environment.switch("MUSTERBOOK_RATE_LIMITS", default=True)
RULESET_CREATORS = environment.one_of(
    "MUSTERBOOK_RULESET_CREATORS", "members", "organizers", "owners"
)
GAME_IMPORTERS = environment.one_of("MUSTERBOOK_GAME_IMPORTERS", "owners", "creators")
GUEST_DAYS = environment.count("MUSTERBOOK_GUEST_DAYS", 0)

_HTTPS = environment.switch("MUSTERBOOK_HTTPS", default=False)
PROXIES = environment.count("MUSTERBOOK_PROXIES", int(_HTTPS))
if _HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # Whether a club's other subdomains use HTTPS, and for ever, is not this site's to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES = {"default": environment.database(DATA_DIR)}
# Each process has its own. Keys name the content, so no entry is ever out of date.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 500},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SITE_PARTS = [
    "rules.site_part.RulesPart",
    "armies.site_part.ArmiesPart",
    "campaigns.site_part.CampaignsPart",
]
INSTALLED_APPS = [
    "config",
    "config.accounts",
    "rules",
    "armies",
    "campaigns",
    "config.apps.OrganizerAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.web.middleware.behind_proxies",
    "config.web.middleware.log_requests",
    "config.web.middleware.mark_answers",
    "django_htmx.middleware.HtmxMiddleware",
    "armies.access.spectators.answer_spectators",  # what stands above it is paid by each of them
    "campaigns.seasons.screens.answer_screens",
    "config.web.stack.reserve_stack",
    "config.web.direction.isolate_text",
    "csp.middleware.CSPMiddleware",
    "config.web.middleware.refuse_large_bodies",
    "config.web.submissions.answer_once",
    "config.accounts.sessions.SessionMiddleware",
    "config.web.time_zones.use_readers_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.web.middleware.refuse_null_characters",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

_TEMPLATE_LOADERS = [
    "config.web.template_loader.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "rules.templatetags.points",
                "config.templatetags.live",
                "config.templatetags.looks",
                "config.templatetags.manual",
                "config.templatetags.qr",
            ],
        },
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "/static/"
MANUAL_DIR = _ASSETS / "docs"
STATIC_DIR = _ASSETS / "static"
STATICFILES_DIRS = [STATIC_DIR, ("help", MANUAL_DIR / "images")]
_collected = environment.text("MUSTERBOOK_STATIC_ROOT")
if _collected:
    STATIC_ROOT = _collected
    STORAGES = global_settings.STORAGES | {
        "staticfiles": {"BACKEND": "config.web.static_files.HashedFiles"}
    }
else:
    WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = environment.text("MUSTERBOOK_TIME_ZONE", "UTC")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# The cookie is a guest's only key to their armies, so no other site on the host may share its name.
SESSION_COOKIE_NAME = f"musterbook_session_{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}"
SESSION_ENGINE = "config.accounts.session_store"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
CSRF_FAILURE_VIEW = "config.web.errors.csrf_failure"

# A club shares its Wi-Fi, so an address is locked out of one name, not of all.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "config.accounts.forms.attempted_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
# Hidden in its record of failed sign-ins. The page to return to may be a secret link.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next", "csrfmiddlewaretoken"]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

SENDS_MAIL = bool(environment.text("MUSTERBOOK_EMAIL_URL"))
vars().update(environment.email())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("MUSTERBOOK_EMAIL_FROM", "musterbook@localhost")

MAX_BODY_BYTES = 8 * 1024 * 1024
MAX_LARGE_BODY_BYTES = 21 * 1024 * 1024
LARGE_UPLOAD_PATHS = r"/admin/rules/ruleset/(published|\d+/update)/|.*/picture/"
# Never in a temporary file, so that an upload can be previewed on a full disk.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_LARGE_BODY_BYTES
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # the largest grid that a ruleset may have

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["config.accounts.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["config.api.parsers.ExactJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["config.accounts.rate_limits.ApiThrottle"],
    "EXCEPTION_HANDLER": "config.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Musterbook API",
    "DESCRIPTION": (_PACKAGE / "api_guide.md").read_text(encoding="utf-8"),
    "ENUM_NAME_OVERRIDES": {
        "RoleEnum": ["owner", "editor", "viewer"],
        "MemberRoleEnum": ["editor", "viewer"],
    },
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/icon.svg",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"secrets": {"()": "config.hosting.logs.HideSecrets"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "musterbook": {
            "level": environment.one_of("MUSTERBOOK_LOG", "warning", "info", "error").upper()
        },
        **{name: {"level": "ERROR"} for name in ("django", "waitress.queue", "psycopg.pool")},
    },
}
