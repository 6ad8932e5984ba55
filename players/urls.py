from django.urls import include, path

from players import views

urlpatterns = [
    path("", views.preferences, name="preferences"),
    # These stand in front of allauth's own views, at the same addresses.
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
]
