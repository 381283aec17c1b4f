from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from annotate.api import assignments, datasets, jobs, members, narrations, narrators, projects, words

project = [
    path("", projects.Project.as_view()),
    path("cases/", projects.Cases.as_view(), name="api-cases"),
    path("cases/<int:pk>/narrations/", projects.PaperNarration.as_view()),
    path("cases/<int:pk>/ask/", words.Ask.as_view(of="case"), name="api-ask-case"),
    path("progress/", projects.Progress.as_view()),
    path("members/", members.Members.as_view()),
    path("members/<int:pk>/", members.Member.as_view()),
    path("members/<int:pk>/invitation/", members.Invitation.as_view()),
    path("members/<int:pk>/completion-code/", members.CompletionCode.as_view()),
    path("members/<int:pk>/consent/", members.Withdrawal.as_view()),
    path("consent/", members.OwnConsent.as_view()),
    path("next/", assignments.Next.as_view()),
    path("assignments/", assignments.Assignments.as_view()),
    path("narrations/", narrations.Narrations.as_view()),
    path("review/", narrations.Queue.as_view()),
    path("jobs/", jobs.Jobs.as_view()),
    path("datasets/", datasets.Datasets.as_view()),
    path("narrators/", narrators.Narrators.as_view()),
    path("drafts/", narrators.Drafts.as_view()),
]
assignment = [
    path("", assignments.Assignment.as_view(), name="api-assignment"),
    path("submit/", assignments.Submit.as_view()),
    path("skip/", assignments.Skip.as_view()),
    path("check/", words.Check.as_view()),
    path("ask/", words.Ask.as_view()),
]
narration = [
    path("", narrations.Narration.as_view(), name="api-narration"),
    path("review/", narrations.Review.as_view()),
    path("check/", words.Check.as_view(of="narration")),
    path("ask/", words.Ask.as_view(of="narration")),
]
dataset = [
    path("", datasets.Dataset.as_view()),
    path("archive/", datasets.Archive.as_view()),
    path("files/<path:name>", datasets.File.as_view()),
]
narrator = [
    path("promote/", narrators.Promote.as_view()),
    path("roll-back/", narrators.RollBack.as_view()),
    path("score/", narrators.Score.as_view()),
    path("archive/", narrators.Archive.as_view()),
]
urlpatterns = [
    path("jobs/<int:pk>/", jobs.Job.as_view()),
    path("jobs/<int:pk>/cancel/", jobs.Cancel.as_view()),
    path("datasets/<int:pk>/", include(dataset)),
    path("narrators/<int:pk>/", include(narrator)),
    path("assignments/<int:pk>/", include(assignment)),
    path("narrations/<int:pk>/", include(narration)),
    path("projects/", projects.Projects.as_view()),
    path("projects/<slug:slug>/", include(project)),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
]
