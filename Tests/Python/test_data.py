from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import glossa

FORMS = {
    "path": lambda frame: ["Datasets/reviews.csv"],
    "paths": lambda frame: [[Path("Datasets/reviews.csv")]],
    "pandas": lambda frame: [frame],
    "categories": lambda frame: [frame.astype({"label": "category"})],
    "polars": lambda frame: [pl.read_csv("Datasets/reviews.csv")],
    "lazy": lambda frame: [pl.scan_csv("Datasets/reviews.csv")],
    "lists": lambda frame: [list(frame.text), list(frame.label)],
    "series": lambda frame: [frame.text, frame.label],
    "arrays": lambda frame: [frame.text.to_numpy(dtype=str), frame.label.to_numpy(dtype=bytes)],
    "columns of arrays": lambda frame: [frame[["text"]].to_numpy(), frame[["label"]].to_numpy()],
    "generators": lambda frame: [iter(frame.text), iter(frame.label)],
    "tuple": lambda frame: [(frame.text, frame.label)],
    "pairs": lambda frame: [zip(frame.text, frame.label)],
    "records": lambda frame: [frame.to_dict("records")],
    "columns": lambda frame: [frame.to_dict("list")],
    "frame and series": lambda frame: [frame[["text"]], frame.label],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_commands_fingerprint(form, reviews, command):
    (expected,) = command("train", "classifier", "Datasets/reviews.csv", "-o", "m.glossa")
    assert glossa.train_classifier(*FORMS[form](reviews)).fingerprint == expected["fingerprint"]


def test_labels_may_be_a_keyword_beside_texts(reviews, model):
    assert glossa.train_classifier(reviews.text, labels=reviews.label).fingerprint == model.fingerprint


def test_labels_beside_a_frame_replace_its_own(reviews):
    assert glossa.train_classifier(reviews, labels=reviews.label.str.upper()).labels == [
        "NEGATIVE",
        "POSITIVE",
    ]
    ratings = glossa.train_classifier("Datasets/ratings.csv", keep_labels=[1, 5])
    assert ratings.labels == ["1", "5"]


def test_missing_spans_are_not_learned_as_no_spans():
    with pytest.warns(glossa.GlossaWarning) as heard:
        tagger = glossa.train_tagger(
            ["Ann ran", "Cy hid", "Bob sat", "it is"], [[(0, 3, "P")], np.nan, [(0, 3, "P")], []]
        )
    assert "1 of 4 rows, the first data[1]" in str(heard[0].message)
    assert tagger.training.example_count == 3
    assert [token.text for token in tagger.predict([["Bob Lee", "sat"]])[0].tokens] == ["Bob Lee", "sat"]


def test_named_columns_are_read_and_others_may_hold_anything(reviews, model):
    frame = pd.DataFrame({"review": reviews.text, "stars": reviews.label, 7: [object()] * len(reviews)})
    assert glossa.train_classifier(frame, text="review", label="stars").fingerprint == model.fingerprint


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, pd.NaT, np.float32("nan")])
def test_rows_with_missing_values_are_left_out_with_a_warning(missing, reviews, model):
    with pytest.warns(glossa.GlossaWarning) as heard:
        trained = glossa.train_classifier(
            [*reviews.text, missing, "No label."], [*reviews.label, "positive", missing]
        )
    assert trained.fingerprint == model.fingerprint
    messages = " ".join(str(warning.message) for warning in heard)
    assert f"data[{len(reviews)}]" in messages and f"data[{len(reviews) + 1}]" in messages
    assert heard[0].filename == __file__
    assert model.predict([missing]) == model.predict([""])


@pytest.mark.parametrize(
    ("dtype", "labels"),
    [(np.int8, ["0", "1"]), (np.float32, ["0", "1"]), ("Int64", ["0", "1"]), (bool, ["False", "True"])],
)
def test_numbers_become_labels_as_people_write_them(dtype, labels, reviews):
    assert glossa.train_classifier(reviews.text, (reviews.label == "positive").astype(dtype)).labels == labels


def test_arrays_in_cells_are_several_labels(reviews):
    labels = [np.array([label, "long"] if len(text) > 70 else [label]) for text, label in reviews.to_numpy()]
    trained = glossa.train_classifier(pd.DataFrame({"text": reviews.text, "labels": labels}))
    assert trained.labels == ["long", "negative", "positive"]
    assert "positive" in trained.predict("A wonderful, moving film.").labels


def test_a_dictionary_of_frames_is_a_split(reviews):
    parts = {"train": reviews[:800], "validation": reviews[800:900], "test": reviews[900:]}
    assert glossa.train_classifier(parts).training.test.example_count == len(reviews) - 900


def test_taggers_learn_from_tags_and_from_spans():
    names = ["Ada", "Ivo", "Noor", "Kim", "Lev", "Mia"]
    from_tags = glossa.train_tagger([["I", "met", name] for name in names], [["O", "O", "B-P"]] * 6)
    from_spans = glossa.train_tagger(
        [f"I met {name}" for name in names], [[(6, 6 + len(n), "P")] for n in names]
    )
    text = "😀 \ud800 \0 I met Noor"
    for tagger in (from_tags, from_spans):
        span = tagger.predict(text).spans[-1]
        assert (text[span.start : span.end], span.label) == ("Noor", "P")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((["a", "b"], ["x"]), "2 texts but 1 labels"),
        ((pd.DataFrame([["a", "b"]], columns=["text", "text"]),), "same name"),
        ((7,), "7 is not a list"),
        ((["a.csv", "b.csv"],), "no labels"),
        ((pd.DataFrame({"text": ["a"]}), "stars"), "`label='stars'`"),
        (("Datasets/reviews.csv", ["x"]), "holds its own labels"),
        (("nowhere.csv",), "nowhere.csv: cannot"),
        (("a\0b",), "`data` does not take"),
        ((), "`data` is missing"),
    ],
)
def test_bad_data_is_named(arguments, words):
    with pytest.raises(glossa.GlossaError, match=words) as caught:
        glossa.train_classifier(*arguments)
    assert "glossa-" not in str(caught.value)


def test_a_missing_column_lists_the_others(reviews):
    with pytest.raises(glossa.GlossaError, match='"stars".*"label"') as caught:
        glossa.train_classifier(reviews, text="text", label="stars")
    assert caught.value.file is None
