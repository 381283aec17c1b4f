from annotate.models.accounts import SignInAttempt, Token
from annotate.models.cases import Assignment, Case, KeptText
from annotate.models.narrations import Narration, Origin, Revision, Sketch, Status
from annotate.models.projects import Consent, Membership, Project, Role

__all__ = [
    "Assignment",
    "Case",
    "Consent",
    "KeptText",
    "Membership",
    "Narration",
    "Origin",
    "Project",
    "Revision",
    "Role",
    "SignInAttempt",
    "Sketch",
    "Status",
    "Token",
]
