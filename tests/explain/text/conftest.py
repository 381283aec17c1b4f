import pytest

from explain.tables import prepare, read_frame
from explain.text.settings import COMBINATIONS, TextSettings
from explain.text.training import Trainer
from tests.tiny_encoders import QUICK, reviews, tiny_encoder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny")


@pytest.fixture(scope="session")
def problem():
    return prepare(read_frame(reviews()), "outcome", text=["review"])


@pytest.fixture(scope="session")
def models(problem, encoder):
    trainer = Trainer(problem)
    return {way: trainer.fit(TextSettings(combine=way, encoder=encoder, **QUICK)) for way in COMBINATIONS}


@pytest.fixture(params=COMBINATIONS)
def model(request, models):
    return models[request.param]
