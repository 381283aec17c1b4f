from itertools import count

import pytest

from narrate.datasets import Settings, freeze


@pytest.fixture
def frozen(tmp_path):
    """Freezes records into a new folder, by default without copies or filling; gives the folder and the card."""
    folders = (tmp_path / f"v{number}" for number in count(1))

    def run(records, **settings):
        folder = next(folders)
        return folder, freeze(records, folder, Settings(**{"factor": 1, "synthetic": 0, **settings}))

    return run
