"""The Django app: models, workflow, pages, API, admin panel and jobs."""
