from django.core.files.base import ContentFile

from annotate.workflow.narrators import request_training
from annotate.workflow.uploads import add_upload
from narrate.check import check
from narrate.rules import narrate
from tests.annotate.samples import take
from tests.annotate.working import frozen, work
from tests.tiny_encoders import reviews, tiny_encoder
from tests.tiny_models import tiny_t5


def test_a_text_columns_cases_go_from_the_upload_through_annotation_to_drafts(project, manager, visit, api, tmp_path):
    file = ContentFile(reviews(120).to_csv(index=False).encode(), "reviews.csv")
    upload = add_upload(project=project, user=manager, file=file, reading={})
    work()
    choices = {"target": "outcome", "text": ["review"], "encoder": tiny_encoder(tmp_path / "encoder"), "rows": 10}
    choices |= {"models": ["lightgbm"], "methods": ["shap"], "combine": "stack", "build": ""}
    visit(manager).post(f"/admin/annotate/upload/{upload.pk}/change/", choices)
    job = work()
    assert (job.queue, job.result.get("cases")) == ("training", 11), job.error

    project.cases.filter(kind="metrics").delete()
    kept_for_a_draft = project.cases.filter(split="train").first()
    project.cases.filter(pk=kept_for_a_draft.pk).update(lot=2**31 - 1)
    for _ in range(9):
        assignment = take(project, manager)
        assert "<mark" in visit(manager).get(f"/assignments/{assignment.pk}/").text
        sent = api(manager).post(f"/api/assignments/{assignment.pk}/submit/", {"text": narrate(assignment.record.case)})
        api(manager).post(f"/api/narrations/{sent.json()['id']}/review/", {"decision": "approve"})

    settings = {"base": str(tiny_t5(tmp_path / "t5")), "steps": 2}
    request_training(dataset=frozen(project), user=manager, settings=settings, promote="always")
    assert work().status == "done"
    draft = project.narrations.get(status="draft")
    assert any(feature.words for feature in draft.record.case.features)
    assert check(draft.record.case, draft.text).proved
