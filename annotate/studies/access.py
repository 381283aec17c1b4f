from django.db.models import QuerySet
from django.http import Http404

from annotate.access import Visitor, get_member, visible_projects
from annotate.models import Membership, ReaderStudy, Role


def visible_studies(member: Membership) -> QuerySet[ReaderStudy]:
    studies = member.project.reader_studies.all()
    return studies if member.can_manage else studies.exclude(stage=ReaderStudy.Stage.PREPARING)


def get_study(user: Visitor, pk: int, role: str = Role.ANNOTATOR) -> tuple[ReaderStudy, Membership]:
    """A study, with the user's place in its project. One in preparation exists only for managers."""
    study = ReaderStudy.objects.filter(pk=pk, project__in=visible_projects(user)).select_related("project").first()
    if not study or not visible_studies(get_member(user, study.project.slug)).contains(study):
        raise Http404
    return study, get_member(user, study.project.slug, role)
