from django.urls import include, path

from annotate.studies import api, views

study = [
    path("", api.Study.as_view()),
    path("exhibits/", api.Exhibits.as_view()),
    path("exhibits/<int:exhibit>/", api.Exhibit.as_view()),
    path("results.csv", api.ResultsFile.as_view(), name="study-results-file"),
    path("ratings.csv", api.RatingsFile.as_view(), name="study-ratings-file"),
    path("reading/", api.OwnReading.as_view()),
    path("reading/<int:position>/", api.Rating.as_view()),
]
urlpatterns = [
    path("projects/<slug:slug>/studies/", views.studies, name="studies"),
    path("studies/<int:pk>/", views.study, name="study"),
    path("studies/<int:pk>/read/", views.introduction, name="study-read"),
    path("studies/<int:pk>/read/<int:position>/", views.rate, name="study-rate"),
    path("api/projects/<slug:slug>/studies/", api.Studies.as_view()),
    path("api/studies/<int:pk>/", include(study)),
]
