import json

import numpy as np
import pandas as pd
import pytest

from explain.attributions import explain_rows
from explain.build import build_cases
from explain.errors import InputError
from explain.metrics import evaluate
from explain.tables import prepare, read_frame
from explain.text import tuning
from explain.text.cases import cut_notes
from explain.text.reader import Reader
from explain.text.reuse import problem_for
from explain.text.settings import TextSettings
from explain.text.storage import load
from explain.text.training import Trainer
from tests.tiny_encoders import PLANTED, reviews, tiny_encoder
from tests.tiny_models import tiny_t5


def fitted(frame, encoder, text=("review",), **settings):
    problem = prepare(read_frame(frame), "outcome", text=text)
    return problem, Trainer(problem).fit(TextSettings.of(encoder=encoder, **{"epochs": 1} | settings))


def case_of(model, **cells):
    row = {"late": 2, "review": "the box came", "noise": 0.1, "shop": "north"} | cells
    return explain_rows(model.as_classifier(), read_frame(pd.DataFrame([row])))[0]


def named(case, name):
    return next(feature for feature in case.features if feature.name == name)


def assert_adds_up(case):
    total = case.baseline + sum(feature.attribution for feature in case.features)
    assert (total, case.scale) == (pytest.approx(case.probabilities[case.predicted_class], abs=1e-9), "probability")
    for feature in filter(lambda feature: feature.words, case.features):
        assert sum(phrase.attribution for phrase in feature.words) == pytest.approx(feature.attribution, abs=1e-9)
        assert all(feature.value[phrase.start : phrase.end] == phrase.text for phrase in feature.words)


def test_each_way_to_combine_learns_from_both_the_text_and_the_table(model, problem):
    assert evaluate(model.as_classifier(), problem).metric("auc").value > 0.95


def test_the_planted_word_gets_the_credit(model):
    case = case_of(model, review=f"A small box, left by the door. It was {PLANTED}!")
    assert (case.predicted_class, case.features[0].name) == ("returned", "review")
    assert max(case.features[0].words, key=lambda phrase: phrase.attribution).text == PLANTED
    assert_adds_up(case)


def test_the_planted_column_gets_the_credit(model):
    case = case_of(model, late=10)
    late, *others = (named(case, name) for name in ("late", "noise", "shop"))
    assert case.pull(late, "returned") == 1
    assert all(abs(late.attribution) > 3 * abs(other.attribution) for other in others)
    assert_adds_up(case)


def test_an_ensemble_reads_each_masked_text_once_and_not_for_each_background_row(models, monkeypatch):
    read, reader = [], models["stack"].reader
    run = reader.run
    monkeypatch.setattr(reader, "run", lambda inputs, progress: read.extend(inputs) or run(inputs))
    case_of(models["stack"], review="our two parts again")
    assert 4 < len(read) == len(set(map(tuple, read))) <= 2**4


def test_all_text_never_masks_its_template_or_splits_a_number(models, problem, monkeypatch):
    read, reader = [], models["all_text"].reader
    encode = reader.encode
    monkeypatch.setattr(reader, "encode", lambda strings, *most: read.extend(strings) or encode(strings, *most))
    case_of(models["all_text"], noise=123.45, review="monday parcel")
    cells = pd.Series(read).str.extract(r"^late: (\d+) \| noise: (\S+) \| shop: (north|south) \| review: (.*)$")
    assert set(cells[1].astype(float)) <= {123.45, *problem.table.frame["noise"]}
    assert set(cells[3]) == {"monday parcel", "[MASK] parcel", "monday [MASK]", "[MASK] [MASK]"}


def test_the_weight_mixes_the_two_models(problem, encoder):
    trainer, rows = Trainer(problem), problem.rows(problem.held_out)
    text, table, mixed = (
        trainer.fit(TextSettings(encoder=encoder, epochs=1, weight=weight)) for weight in (1, 0, 0.25)
    )
    assert text.predict_proba(rows) == pytest.approx(text.reader.predict_proba(rows))
    assert mixed.predict_proba(rows) == pytest.approx(
        0.25 * text.predict_proba(rows) + 0.75 * table.predict_proba(rows)
    )


def test_a_text_that_tells_nothing_is_given_little_weight(encoder):
    frame = reviews().assign(outcome=lambda frame: np.where(frame["late"] > 6, "returned", "kept"))
    assert fitted(frame, encoder)[1].weight == 0.1


def test_the_stack_learns_from_texts_that_its_text_models_never_saw(problem, encoder, monkeypatch):
    learnt, predicted = {}, []
    tune, run = tuning.fine_tune, Reader.run

    def remember(reader, inputs, *arguments, **options):
        learnt[reader] = set(map(tuple, inputs))
        tune(reader, inputs, *arguments, **options)

    def require_unseen(reader, inputs, progress):
        assert not learnt[reader] & set(map(tuple, inputs))
        predicted.extend(inputs)
        return run(reader, inputs)

    monkeypatch.setattr(tuning, "fine_tune", remember)
    monkeypatch.setattr(Reader, "run", require_unseen)
    Trainer(problem).fit(TextSettings(combine="stack", encoder=encoder, epochs=1))
    assert len(predicted) == len(problem.train)


def test_the_same_seed_gives_the_same_model(problem, encoder):
    settings, rows = TextSettings(combine="all_text", encoder=encoder, epochs=1), problem.rows(problem.held_out)
    first, again, other = (Trainer(problem, seed).fit(settings).predict_proba(rows) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("family", ["bert", "roberta", "deberta-v2"])
def test_other_encoders_read_several_texts_and_many_classes(family, tmp_path):
    frame = reviews(80).assign(title=lambda frame: frame["review"].str[:12], outcome=lambda frame: frame["late"] % 4)
    frame.loc[::3, "title"], frame.loc[0, "outcome"] = None, 9  # a class of one row
    way = {"bert": "weighted", "roberta": "stack", "deberta-v2": "all_text"}[family]
    _, model = fitted(
        frame.drop(columns=["noise", "shop"]), tiny_encoder(tmp_path, family), ["review", "title"], combine=way
    )
    case = case_of(model, review="the parcel came again " * 40, title="superb box")
    assert len(case.probabilities) == 5
    assert [phrase.text for phrase in named(case, "title").words] == ["superb", "box"]
    assert named(case, "review").characters_read < 400
    assert_adds_up(case)


@pytest.mark.parametrize("text", ["很好，但是太贵了。", "Très déçue… 😡 <b>[SEP]</b>", "x" * 5_000])
def test_any_text_is_explained_in_its_own_characters(models, text):
    case = case_of(models["weighted"], review=text)
    assert named(case, "review").value == text and named(case, "review").words
    assert_adds_up(case)


def test_an_empty_text_is_missing_and_gets_no_credit(model):
    case = case_of(model, review=None, shop="a new shop")
    assert named(case, "review").as_json() == {"name": "review", "attribution": 0, "missing": True}
    assert_adds_up(case)


def test_a_text_that_had_to_be_cut_is_reported_and_its_end_is_never_read(model):
    text = "the parcel came on monday " * 20 + PLANTED
    case = case_of(model, review=text)
    review = named(case, "review")
    assert (review.value, text[review.characters_read]) == (text, " ")
    assert review.words[-1].end == review.characters_read
    assert case.probabilities == case_of(model, review=text[: review.characters_read]).probabilities
    assert "'review' was too long in 1 explained row" in cut_notes([case])[0]


def test_training_reports_cut_texts_and_an_unknown_language(encoder):
    frame = reviews(40).assign(review=lambda frame: "包裹很好 " + frame["review"])
    frame.loc[:2, "review"] *= 20
    notes = " ".join(fitted(frame, encoder, combine="all_text")[1].notes)
    assert "cut the text in 3 of 40 rows" in notes
    assert "another language" in notes


def test_a_table_of_only_text_gets_the_text_model(encoder):
    problem, model = fitted(reviews(40)[["review", "outcome"]], encoder)
    assert "the text model alone" in model.notes[0]
    assert_adds_up(explain_rows(model.as_classifier(), problem.table.take(problem.held_out[:1]))[0])


def test_a_slow_text_model_learns_from_a_sample_and_says_so(problem, encoder, monkeypatch):
    monkeypatch.setattr(tuning, "WORK", {"cpu": 0, "cuda": 0})
    monkeypatch.setattr(tuning, "GLANCE", 30)
    assert "learnt from 30 of 192 rows" in Trainer(problem).fit(TextSettings(combine="stack", encoder=encoder)).notes[0]


def test_progress_never_goes_back_and_can_cancel(problem, encoder):
    shares = []

    def progress(done, doing):
        shares.append(done)
        if doing.startswith("Explaining"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_cases(
            problem,
            models=["lightgbm"],
            methods=["shap"],
            rows=1,
            options={"encoder": encoder, "epochs": 1},
            progress=progress,
        )
    assert len(shares) > 12 and shares == pytest.approx(sorted(shares))


def test_building_cases_reports_what_cannot_read_text_and_keeps_the_rest(problem, encoder):
    options = {"encoder": encoder, "epochs": 1}
    built = build_cases(problem, models=["lightgbm", "svm"], methods=["shap", "lime"], rows=2, options=options)
    assert [case.kind for case in built.cases] == ["metrics", "attribution", "attribution"]
    assert all(named(case, "review").words for case in built.cases[1:])
    assert [failure.split(":")[0] for failure in built.failures] == ["lightgbm with lime", "svm"]


def test_a_model_that_is_no_encoder_or_is_missing_is_refused(problem, tmp_path):
    with pytest.raises(InputError, match="Can't load the model"):
        Trainer(problem).fit(TextSettings(encoder=tmp_path))
    with pytest.raises(InputError, match="is not an encoder with a mask token"):
        Trainer(problem).fit(TextSettings(encoder=tiny_t5(tmp_path)))


def test_all_text_refuses_columns_that_leave_no_room_for_the_text(encoder):
    wide = reviews(40).assign(**{f"column{number}": np.arange(40) % 3 for number in range(12)})
    with pytest.raises(InputError, match="no room for the text"):
        fitted(wide, encoder, combine="all_text")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"combine": "mean"}, "'weighted', 'stack' or 'all_text'"),
        ({"weight": 50}, "weight can't be 50"),
        ({"combine": "All-Text", "weight": 0.5}, "Only the weighted ensemble"),
        ({"epoch": 2}, "no option 'epoch'"),
    ],
)
def test_bad_settings_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        TextSettings.of(**given)


def test_a_saved_model_explains_as_before_and_nothing_is_pickled(model, tmp_path):
    folder = model.save(tmp_path / "model")
    assert {path.suffix for path in folder.rglob("*.*")} <= {".json", ".parquet", ".safetensors", ".txt"}
    assert case_of(load(folder), review=f"{PLANTED} box") == case_of(model, review=f"{PLANTED} box")


def test_dates_flags_and_blanks_survive_saving(encoder, tmp_path):
    frame = reviews(40).assign(when=lambda frame: pd.Timestamp("2024-01-30") + pd.to_timedelta(frame["late"], "D"))
    frame = frame.assign(late=frame["late"] > 7, shop=frame["shop"].where(frame["noise"] > 0))
    _, model = fitted(frame, encoder)
    as_typed = frame.assign(when=frame["when"].dt.strftime("%Y-%m-%d"))
    assert (load(model.save(tmp_path)).predict_proba(as_typed) == model.predict_proba(frame)).all()


def test_saving_overwrites_nothing(models, tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(InputError, match="exists already"):
        models["weighted"].save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_damaged_or_newer_model_is_refused(models, tmp_path):
    with pytest.raises(InputError, match="not a saved text model"):
        load(tmp_path)
    folder = models["stack"].save(tmp_path)
    (folder / "stack.txt").unlink()
    with pytest.raises(InputError, match=r"damaged.*stack\.txt"):
        load(folder)
    summary = folder / "text-model.json"
    summary.write_text(json.dumps(json.loads(summary.read_text()) | {"format": 2}))
    with pytest.raises(InputError, match=r"another version.*format"):
        load(folder)


def test_a_model_is_never_tried_on_rows_that_it_learnt_from(models, problem):
    shuffled = reviews().sample(frac=1, random_state=1)
    reused = problem_for(models["weighted"], prepare(read_frame(shuffled), "outcome", text=["review"], seed=5))
    assert sorted(shuffled.index[reused.held_out]) == problem.held_out.tolist()
    with pytest.raises(InputError, match="trained on every row"):
        problem_for(models["weighted"], prepare(problem.table.take(problem.train), "outcome", text=["review"]))


def test_rows_are_typed_as_they_were_in_training(models):
    model, rows = models["stack"], reviews(5)
    assert model.predict_proba(rows.astype("str").iloc[:, ::-1]) == pytest.approx(model.predict_proba(rows))
    with pytest.raises(InputError, match="trained on a number in 'late', but the rows hold 'soon'"):
        model.predict_proba(rows.assign(late="soon"))
    assert model.predict_proba(rows[:0]).shape == (0, 2)
    with pytest.raises(InputError, match="lack 'review'"):
        model.predict_proba(rows.drop(columns="review"))
