from django.contrib.auth.views import LogoutView
from django.urls import include, path

from annotate.views import accounts, annotating, cases, managing, reviewing

project = [
    path("", annotating.project, name="project"),
    path("narrations/", reviewing.narrations, name="narrations"),
    path("review/", reviewing.queue, name="review"),
    path("progress/", managing.progress, name="progress"),
    path("members/", managing.members, name="members"),
    path("settings/", managing.project_settings, name="settings"),
    path("cases/", cases.cases, name="cases"),
    path("cases/<int:pk>/", cases.case, name="case"),
    path("sheet/", cases.sheet, name="sheet"),
]
urlpatterns = [
    path("api/", include("annotate.api.urls")),
    path("", include("annotate.studies.urls")),
    path("", annotating.home, name="home"),
    path("healthz", accounts.healthz),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<uidb64>/<token>/", accounts.Join.as_view(), name="join"),
    path("account/", accounts.account, name="account"),
    path("projects/<slug:slug>/", include(project)),
    path("assignments/<int:pk>/", annotating.assignment, name="assignment"),
    path("narrations/<int:pk>/", reviewing.narration, name="narration"),
]
