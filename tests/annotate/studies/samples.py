"""A small study, and the rows that its URLs add to the table of every URL against every role."""

from annotate.studies.preparing import add_exhibit, change_study
from annotate.studies.reading import begin

PLEASED = {"quick": "positive", "reliable": "positive", "would_use": "positive"}


def prepared(project, *labels):
    study = project.reader_studies.create(title="Which is clearest?")
    for number, label in enumerate(labels or ("First source", "Second source")):
        add_exhibit(study=study, source="text", label=label, text=f"Explanation number {number}.")
    return study


def opened(project, *labels):
    change_study(study=(study := prepared(project, *labels)), stage="open")
    return study


def study_ids(project):
    study, unopened = opened(project), prepared(project)
    for member in project.memberships.all():
        begin(study=study, member=member)
    return {"study": study.pk, "unopened": unopened.pk, "exhibit": unopened.exhibits.first().pk}


def study_rows(managers, members):
    readers = members - {"admin"}  # who has not begun
    return [
        ("GET", "/projects/loans/studies/", None, members),
        ("POST", "/projects/loans/studies/", {"title": "New"}, managers),
        ("GET", "/studies/{study}/", None, managers),
        ("GET", "/studies/{unopened}/", None, managers),
        ("POST", "/studies/{study}/", {"stage": "closed"}, managers),
        ("GET", "/studies/{study}/read/", None, members),
        ("GET", "/studies/{unopened}/read/", None, managers),
        ("POST", "/studies/{study}/read/", {}, members),
        ("GET", "/studies/{study}/read/1/", None, members),
        ("POST", "/studies/{study}/read/1/", PLEASED, members),
        ("GET", "/api/projects/loans/studies/", None, members),
        ("POST", "/api/projects/loans/studies/", {"title": "New"}, managers),
        ("GET", "/api/studies/{study}/", None, managers),
        ("PATCH", "/api/studies/{study}/", {"stage": "closed"}, managers),
        ("POST", "/api/studies/{unopened}/exhibits/", {"source": "text", "text": "Another."}, managers),
        ("DELETE", "/api/studies/{unopened}/exhibits/{exhibit}/", None, managers),
        ("GET", "/api/studies/{study}/results.csv", None, managers),
        ("GET", "/api/studies/{study}/ratings.csv", None, managers),
        ("POST", "/api/studies/{study}/reading/", None, members),
        ("DELETE", "/api/studies/{study}/reading/", None, members),
        ("PUT", "/api/studies/{study}/reading/1/", PLEASED, readers),
    ]
