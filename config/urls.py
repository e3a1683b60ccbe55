from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from config.accounts.personal import views as personal
from config.api.errors import no_such_route
from config.hosting.health import healthz
from config.web import errors, manual, offline

# Swagger UI styles itself inline. Its scripts stay under the site's policy.
api_docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api_docs.html")
)

api: list[URLPattern | URLResolver] = [
    path("", include("rules.api.urls")),
    path("", include("armies.api.urls")),
    path("", include("campaigns.api.urls")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", api_docs, name="docs"),
    re_path(r"", no_such_route, name="no-such-route"),
]

urlpatterns = [
    path("", include("armies.urls")),
    path("", include("campaigns.urls")),
    path("accounts/", include("config.accounts.urls")),
    path("accounts/data.zip", personal.download_data, name="account-data"),
    path("accounts/delete/", personal.delete, name="account-delete"),
    path("rules/", include("rules.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("help/", manual.help_page, name="help"),
    path("help/<slug:name>/", manual.help_page, name="help-page"),
    path("offline/", offline.kept_pages, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("time", offline.server_time, name="time"),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
