import pytest

from annotate.models import Project
from annotate.workflow.assigning import skip
from annotate.workflow.reviewing import review
from tests.annotate.samples import FALSE, TRUE, add_cases, member_of, narrate, tables, take


def test_a_manager_sees_coverage_pass_rates_findings_and_agreement(project, annotator, colleague, manager, api):
    Project.objects.update(narrations_per_case=2)
    project.refresh_from_db()
    add_cases(project, tables(3))
    ratings = {"accuracy": "high", "recall": "moderate"}
    for text, decision in [(TRUE, "approve"), (TRUE, "approve"), (FALSE, "reject")]:
        narration = narrate(project, annotator, text, ratings=ratings)
        review(reviewer=member_of(project, manager), narration=narration, decision=decision)
    skip(assignment=take(project, colleague), reason="The rejected one comes first")
    for _ in range(2):
        narrate(project, colleague, ratings=ratings)

    progress = api(manager).get("/api/projects/loans/progress/").json()
    assert progress["coverage"] == {"cases": 3, "wanted": 6, "taken": 4}
    assert [(each["username"], each["pass_rate"], each["skipped"]) for each in progress["annotators"]] == [
        ("annotator", pytest.approx(2 / 3), 0),
        ("colleague", None, 1),
    ]
    assert progress["findings"] == {narration.finding_kinds: 1}
    assert progress["agreement"][0] == {"metric": "all", "alpha": 1, "compared": 4}
