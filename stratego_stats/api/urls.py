from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from ninja import NinjaAPI, security
from ninja.openapi.docs import DocsBase

from stratego_stats.api import club_imports, clubs, errors, events, operations, photos, tokens
from stratego_stats.api.throttling import SharedThrottle


class SessionAuth(security.SessionAuth):
    def __call__(self, request: HttpRequest) -> Any:
        """Ninja checks for CSRF first, and so would give a stranger 403 instead of 401."""
        return super().__call__(request) if request.user.is_authenticated else None


class SiteDocs(DocsBase):
    """In the site's own look. Swagger's page would need an exception to the security policy."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        # Paired here, since in a template a field called "items" would hide the method.
        shapes = [
            (name, shape, shape.get("properties", {}).items())
            for name, shape in schema["components"]["schemas"].items()
        ]
        return render(request, "api/docs.html", {"schema": schema, "shapes": shapes})


api = NinjaAPI(
    title="Stratego Stats",
    version="1",
    urls_namespace="api",
    auth=[tokens.TokenAuth(), SessionAuth()],
    throttle=SharedThrottle(settings.API_RATE),
    docs=SiteDocs(),
)
api.add_router("", operations.router)
api.add_router("", photos.router)
api.add_router("", clubs.router)
api.add_router("", club_imports.router)
api.add_router("", events.router)
errors.add_handlers(api)

api_urls = api.urls
# The API answers a stranger itself, with 401 and not with the sign-in page.
api_patterns, _app_name, _namespace = api_urls
for pattern in api_patterns:
    if isinstance(pattern, URLPattern):
        pattern.callback = login_not_required(pattern.callback)

urlpatterns = [
    path("api/v1/", api_urls),
    path("accounts/tokens/", tokens.tokens_page, name="api_tokens"),
    path("accounts/tokens/<int:pk>/revoke/", tokens.revoke_token, name="revoke_token"),
]
