"""A stored narrator, loaded into a worker."""

from annotate.jobs.archives import scratch, unpack
from annotate.jobs.run import Run
from annotate.models import Narrator
from narrate.neural import narrator as neural

_kept: dict[str, neural.Narrator] = {}  # the one that drafted last, by the name of its archive


def load(run: Run, narrator: Narrator) -> neural.Narrator:
    run.progress(0, f"Loading {narrator}")
    with scratch(run) as folder:
        return neural.Narrator.load(unpack(narrator.archive, folder))


def load_and_keep(run: Run, narrator: Narrator) -> neural.Narrator:
    """For drafts, which come in many short jobs. A narrator that is only scored leaves its memory to the next run."""
    if (key := str(narrator.archive.name)) not in _kept:
        _kept.clear()
        _kept[key] = load(run, narrator)
    return _kept[key]
