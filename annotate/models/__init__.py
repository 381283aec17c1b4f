from annotate.models.accounts import SignInAttempt, Token
from annotate.models.cases import Assignment, Case, KeptText
from annotate.models.datasets import Dataset
from annotate.models.jobs import Job, Worker
from annotate.models.narrations import Narration, Origin, Revision, Sketch, Status
from annotate.models.narrators import Narrator
from annotate.models.projects import Consent, Membership, Project, Role
from annotate.models.studies import Exhibit, ReaderRating, ReaderStudy, Reading
from annotate.models.uploads import Report, Upload

__all__ = [
    "Assignment",
    "Case",
    "Consent",
    "Dataset",
    "Exhibit",
    "Job",
    "KeptText",
    "Membership",
    "Narration",
    "Narrator",
    "Origin",
    "Project",
    "ReaderRating",
    "ReaderStudy",
    "Reading",
    "Report",
    "Revision",
    "Role",
    "SignInAttempt",
    "Sketch",
    "Status",
    "Token",
    "Upload",
    "Worker",
]
