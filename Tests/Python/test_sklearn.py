import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import glossa
from glossa.sklearn import GlossaClassifier


def test_it_trains_the_same_model(reviews, model):
    fitted = GlossaClassifier().fit(reviews.text, reviews.label)
    assert fitted.model_.fingerprint == model.fingerprint
    assert list(pickle.loads(pickle.dumps(fitted)).predict(["Superb.", "Awful."])) == ["positive", "negative"]
    with pytest.raises(NotFittedError):
        clone(fitted).predict(["Superb."])


@pytest.mark.parametrize(
    "classes",
    [(2, 10), (False, True), (0.5, 1.0), ("a|b", "a"), ("Yes", "yes"), ("0110", "1001"), ("NA", "None")],
)
def test_labels_come_back_as_they_were(classes, reviews):
    y = np.array(classes)[(reviews.label == "positive").astype(int)]
    fitted = GlossaClassifier().fit(reviews.text, y)
    guesses, chances = fitted.predict(reviews.text), fitted.predict_proba(reviews.text)
    assert guesses.dtype == y.dtype and (guesses == y).mean() > 0.95
    assert (fitted.classes_[chances.argmax(axis=1)] == guesses).all()


def test_a_matrix_of_labels(reviews):
    y = np.column_stack([reviews.label == "positive", reviews.text.str.contains("the ")]).astype(int)
    fitted = GlossaClassifier().fit(reviews[["text"]], y)
    assert (fitted.predict(reviews[["text"]]) == y).mean() > 0.9
    assert fitted.predict_proba(["Superb."]).shape == (1, 2)


def test_pipelines_and_searches(reviews):
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame["text"]), GlossaClassifier())
    assert cross_val_score(pipeline, reviews, reviews.label, cv=3, scoring="roc_auc").min() > 0.75
    grid = {"glossaclassifier__word_ngrams": [(1, 1), (1, 2)], "glossaclassifier__cost": np.array([0.5])}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", n_jobs=2, error_score="raise")
    assert search.fit(reviews, reviews.label).best_score_ > -0.65


def test_columns_are_remembered_by_name(reviews):
    table = reviews[["text"]].rename(columns={"text": "title"}).assign(body="Sent from my phone.")
    fitted = GlossaClassifier().fit(table, reviews.label)
    assert (fitted.predict_proba(table[["body", "title"]]) == fitted.predict_proba(table)).all()
    assert [answer.label for answer in fitted.model_.predict(table)] == list(fitted.predict(table))
    with pytest.raises(glossa.GlossaError, match="lacks the column 'title'"):
        fitted.predict(table[["body"]])


def test_a_matrix_with_one_label_a_row(reviews):
    y = pd.get_dummies(reviews.label)
    assert (GlossaClassifier().fit(reviews.text, y).predict(reviews.text) == y.to_numpy()).mean() > 0.95


def test_numbers_are_refused():
    with pytest.raises(glossa.GlossaError, match="holds numbers"):
        GlossaClassifier().fit(np.ones((4, 3)), [0, 1, 0, 1])
