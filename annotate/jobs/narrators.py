"""A stored narrator, loaded into a worker and kept there."""

from annotate.jobs.archives import scratch, unpack
from annotate.jobs.run import Run
from annotate.models import Narrator
from narrate.neural import narrator as neural

_loaded: dict[str, neural.Narrator] = {}  # the one used last, by the name of its archive


def load(run: Run, narrator: Narrator) -> neural.Narrator:
    key = str(narrator.archive.name)
    if key not in _loaded:
        run.progress(0, f"Loading {narrator}")
        _loaded.clear()
        with scratch(run) as folder:
            _loaded[key] = neural.Narrator.load(unpack(narrator.archive, folder))
    return _loaded[key]
