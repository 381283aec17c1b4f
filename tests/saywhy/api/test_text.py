import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline

import saywhy
from tests.tiny_encoders import PLANTED, reviews, tiny_encoder


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    return {"encoder": tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny"), "epochs": 1}


def review(narration):
    return next(feature for feature in narration.case.features if feature.name == "review")


def test_a_users_own_pipeline_is_explained_word_by_word_and_the_narration_quotes_it():
    frame = reviews()
    columns = make_column_transformer((CountVectorizer(), "review"), ("passthrough", ["late"]))
    pipeline = make_pipeline(columns, LogisticRegression()).fit(frame[["late", "review"]], frame["outcome"])
    row = int((frame["review"].str.contains(PLANTED) & (frame["late"] == 5)).argmax())
    [narration] = saywhy.explain(pipeline, frame, rows=[row], text="review")
    assert max(review(narration).words, key=lambda phrase: phrase.attribution).text == PLANTED
    assert narration.case.probabilities["returned"] == pytest.approx(pipeline.predict_proba(frame.iloc[[row]])[0, 1])
    assert PLANTED in narration.text


def test_words_point_toward_the_class_that_a_users_own_threshold_predicts():
    frame = reviews()
    pipeline = make_pipeline(make_column_transformer((CountVectorizer(), "review")), LogisticRegression())
    strict = FixedThresholdClassifier(pipeline, threshold=0.9999).fit(frame[["review"]], frame["outcome"])
    [narration] = saywhy.explain(
        strict, frame, rows=[int(frame["review"].str.contains(PLANTED).argmax())], text="review"
    )
    assert narration.case.predicted_class == "kept"
    assert min(review(narration).words, key=lambda phrase: phrase.attribution).text == PLANTED


def test_a_table_with_text_is_explained_and_evaluated_in_one_line(quick):
    [narration] = saywhy.explain(reviews(60), target="outcome", text="review", combine="All-Text", rows=1, **quick)
    assert narration.case.model == "all_text (tiny)" and review(narration).words
    assert (
        saywhy.evaluate(reviews(60), target="outcome", text=["review"], weight=0.3, **quick).case.model
        == "weighted 0.3 (tiny)"
    )


def test_a_fitted_model_is_saved_loaded_and_put_to_new_rows(quick, tmp_path):
    model = saywhy.fit_text(reviews(60), "outcome", "review", **quick)
    loaded, new = saywhy.load_text(model.save(tmp_path / "model")), reviews(30, seed=1)
    [narration] = saywhy.explain(loaded, new, rows=[3])
    assert list(narration.case.probabilities.values()) == pytest.approx(model.predict_proba(new)[3])
    assert review(narration).value == new["review"][3]
    assert saywhy.evaluate(loaded, new, "outcome").case.classes == ["kept", "returned"]


def test_compare_gives_data_frames(quick):
    comparison = saywhy.compare(reviews(60), "outcome", "review", combine=["weighted", "stack"], rows=2, **quick)
    assert list(comparison.tables) == ["scores", "importance", "modalities", "agreement", "top"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"combine": "stack"}, "Name the text columns"),
        ({"text": "review", "model": "svm"}, "lightgbm reads the table"),
        ({"text": "review", "method": "lime"}, "The method that can is shap"),
        ({"text": "reveiw"}, "Did you mean 'review'"),
    ],
)
def test_bad_choices_are_refused_before_any_training(options, message):
    with pytest.raises(saywhy.InputError, match=message):
        saywhy.explain(reviews(60), target="outcome", **options)
