"""Accounts and abuse. Games are not here at all: the admin neither shows nor writes one."""

import functools
import re
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.counts import Count
from players.models import Log, User
from players.services import replace_email
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import disband
from stratego_stats.operating.account_deletion import remove_user
from stratego_stats.operating.admin_forms import AccountForm, NewAccountForm, NewPasswordForm
from stratego_stats.operating.owner.people import remove_second_factor
from stratego_stats.operating.views.access import has_given_password
from stratego_stats.sharing.models import Share

# These ask for the password before they open, so that nobody has to fill them in twice.
_ACCOUNT_FORMS = ("players_user_add", "players_user_change", "auth_user_password_change")


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Stratego Stats"
    index_title = _("Run the site")
    enable_nav_sidebar = False

    @method_decorator([login_not_required, secure_admin_login])
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """By the site's own page, with its rate limits and second factor."""
        return super().login(request, extra_context)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Every change asks for the password again, as on the owner's page.

        Not by allauth's decorator, which would keep a new password readable in the session, and
        carry out the change from an address that the admin's forms do not work on.
        """

        @functools.wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            page = request.resolver_match and request.resolver_match.url_name
            is_a_change = request.method not in ("GET", "HEAD") and page != "logout"
            if (is_a_change or page in _ACCOUNT_FORMS) and not has_given_password(request):
                if is_a_change:
                    text = _("Nothing has changed yet. Give your password, and then do it again.")
                    messages.warning(request, text)
                return redirect_to_login(request.get_full_path(), "account_reauthenticate")
            return view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)


operator_site = OperatorSite()


class DeletedByService:
    """Django would list every game that goes with it, and delete around the other logs' caches."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        protected = [str(obj) for obj in objs if obj == request.user]
        logs = [obj.own_log if isinstance(obj, User) else obj.log for obj in objs]
        counts = {
            _("Games"): Count(Game.objects.counted().filter(log__in=logs).count()),
            _("Shared links"): Count(Share.objects.filter(log__in=logs).count()),
        }
        return [str(obj) for obj in objs], counts, set(), protected

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)  # type: ignore[attr-defined]


@admin.register(User, site=operator_site)
class AccountAdmin(DeletedByService, UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    add_form = NewAccountForm
    change_password_form = NewPasswordForm
    add_form_template = "admin/change_form.html"  # Django's own promises a second step
    list_display = ["username", "email", "is_active", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser", "date_joined"]
    search_fields = ["username", "email"]
    ordering = ["-date_joined"]
    actions = ["remove_second_factor", "revoke_links"]
    fieldsets = [
        (None, {"fields": ["username", "email", "is_active", "is_superuser", "new_password"]}),
        (_("Use"), {"fields": ["date_joined", "last_login", "games"]}),
    ]
    add_fieldsets = ((None, {"fields": ("username", "email", "password1", "password2")}),)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj is None:
            return []
        # So that the last owner cannot lock everyone out.
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return ["username", "new_password", "date_joined", "last_login", "games", *own]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    @admin.display(description=_("Password"))
    def new_password(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Set a new password"))

    @admin.display(description=_("Games"))
    def games(self, user: User) -> int:
        return Count(Game.objects.counted().filter(log__owner=user).count())

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save()
        if not change:
            Log.objects.open_for(obj)
        if "email" in form.changed_data:
            replace_email(user=obj, email=obj.email)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        remove_user(obj)

    @admin.action(description=_("Turn off two-factor sign-in"), permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            remove_second_factor(user=user)
        messages.success(request, _("They can sign in with their password alone."))

    @admin.action(description=_("Revoke their shared links"), permissions=["change"])
    def revoke_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        Share.objects.filter(maker__in=users).delete()
        messages.success(request, _("Their links are revoked."))


class ViewAndDelete(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False  # those pages are their members' and makers' alone

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Share, site=operator_site)
class ShareAdmin(ViewAndDelete):
    list_display = fields = ("kind", "maker", "created_at", "expires_at", "views")
    list_select_related = ["maker"]
    search_fields = ["maker__username"]
    search_help_text = _("A handle, or a link that someone has reported.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Share], search_term: str
    ) -> tuple[QuerySet[Share], bool]:
        if link := re.search(r"/s/([\w-]+)", search_term):
            return queryset.filter(token=link[1]), False
        return super().get_search_results(request, queryset, search_term)


@admin.register(Club, site=operator_site)
class ClubAdmin(DeletedByService, ViewAndDelete):
    list_display = fields = ("name", "members")
    list_select_related = ["log"]
    search_fields = ["log__name"]

    @admin.display(description=_("Name"))
    def name(self, club: Club) -> str:
        return club.log.name

    @admin.display(description=_("Members"))
    def members(self, club: Club) -> int:
        return club.log.memberships.count()

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        disband(club=obj)
