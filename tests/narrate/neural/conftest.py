import pytest

from narrate.neural.narrator import Narrator
from narrate.neural.recipes import Settings
from narrate.neural.training import train
from tests.narrate.lessons import records, write_dataset
from tests.tiny_models import tiny_bart, tiny_t5


@pytest.fixture(scope="session")
def bases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bases")
    return {"t5": str(tiny_t5(folder / "t5")), "bart": str(tiny_bart(folder / "bart"))}


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    return write_dataset(tmp_path_factory.mktemp("data") / "small", records(16), records(4, seed=1), records(4, seed=2))


@pytest.fixture(scope="session")
def trained(tmp_path_factory, bases, dataset):
    """The folder of a tiny BART that has really learnt the dataset's two patterns, and the events of its run."""
    folder, events = tmp_path_factory.mktemp("narrators") / "first", []
    settings = Settings(base=bases["bart"], steps=200, batch_size=2, learning_rate=0.05)
    train(dataset, folder, settings, on_event=events.append)
    return folder, events


@pytest.fixture(scope="session")
def narrator(trained):
    return Narrator.load(trained[0])
