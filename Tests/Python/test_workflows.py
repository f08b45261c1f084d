import html
import json
import re
import urllib.request
from pathlib import Path

import numpy as np
import pytest

import glossa


def test_settings_are_the_commands_flags(reviews, command):
    flags = "--algorithm maxent --word-ngrams 1-3 --char-ngrams none --cost 2 --class-weights bad=3 --seed 4"
    more = "--map-label negative=bad --max-size 40kB --keep-case --meta team=a=b"
    (expected,) = command(
        "train", "classifier", "Datasets/reviews.csv", "-o", "m.glossa", *f"{flags} {more}".split()
    )
    trained = glossa.train_classifier(
        reviews,
        algorithm="maxent",
        word_ngrams=(1, 3),
        char_ngrams="none",
        cost=np.float32(2),
        class_weights={"bad": 3},
        seed=np.int64(4),
        map_label={"negative": "bad"},
        max_size="40kB",
        keep_case=np.True_,
        meta={"team": "a=b"},
        output=Path("m.glossa"),
    )
    assert trained.fingerprint == expected["fingerprint"]
    assert trained.training.validation == expected["validation"]
    assert glossa.load("m.glossa").metadata.team == "a=b"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"algoritm": "svm"}, "Did you mean `algorithm`"),
        ({"algorithm": "svn"}, "Did you mean svm"),
        ({"folds": 1}, "`folds` takes a whole number from 2 to 1,000"),
        ({"cost": float("nan")}, "`cost` takes a number"),
        ({"ordered": "yes"}, "true or false"),
        ({"output": "-"}, "takes a file's path"),
        ({"test": "Datasets/reviews.csv", "test_fraction": 0.1}, "both `test` and `test_fraction`"),
    ],
)
def test_bad_settings_are_named_by_their_keywords(settings, words, reviews):
    with pytest.raises(glossa.GlossaError, match=words) as caught:
        glossa.train_classifier(reviews, **settings)
    assert caught.value.kind == "option"


def test_measuring(model, reviews, command):
    model.save("m.glossa")
    (expected,) = command("evaluate", "m.glossa", "Datasets/reviews.csv")
    result = glossa.evaluate(model, reviews)
    assert result.accuracy == expected["accuracy"]
    assert str(result).startswith("model.glossa on data: 1,026")
    weak = glossa.train_classifier(reviews[:60])
    assert glossa.compare(weak, model, reviews).new.accuracy == result.accuracy
    assert glossa.drift(model, [f"Die Lieferung kam zu spät, sagte Nummer {n}." for n in range(300)]).drifted
    with pytest.raises(glossa.GateError, match="accuracy"):
        weak.evaluate(reviews, require={"accuracy": 0.99})
    with pytest.raises(glossa.GateError):
        glossa.compare(model, weak, reviews, fail_on_regression=True)


def test_a_useless_model_is_warned_of(reviews):
    with pytest.warns(glossa.GlossaWarning) as heard:
        glossa.train_classifier(reviews.text, np.random.default_rng(1).integers(2, size=len(reviews)))
    assert [warning.message.kind for warning in heard].count("no_better_than_baseline") == 1


def test_a_report_stays_inside_its_frame(model):
    result = model.evaluate(
        ['"></iframe><script>alert(1)</script> superb', "Fine."], ["negative", "positive"]
    )
    frame = re.fullmatch(
        r'<iframe sandbox="allow-scripts" [^<>]*srcdoc="([^"<>]*)"[^<>]*></iframe>', result._repr_html_()
    )
    assert html.unescape(frame[1]) == result.html
    assert "<script>alert" not in result.html and "glossa-" not in result.html
    assert model._repr_html_().startswith("<iframe")


def test_files_name_rows_and_not_temporary_paths(model):
    model.evaluate(["Superb.", "Awful."], ["positive", "positive"], errors="errors.csv")
    assert "data[1]" in Path("errors.csv").read_text() and "glossa-" not in Path("errors.csv").read_text()


def test_slow_answers_tell_their_progress_and_can_be_stopped(reviews):
    def stop(_, fraction):
        assert 0 < fraction < 0.5
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        glossa.analyze(reviews.text, threads=2, progress=stop)


def test_data_workflows(reviews):
    assert glossa.check(reviews).example_count == len(reviews)
    assert str(glossa.check(reviews)).startswith("1,026 texts, 2 labels")
    glossa.convert(reviews, "copy.csv")
    glossa.split("copy.csv", "parts", test_fraction=0.25, to="csv")
    assert sorted(path.name for path in Path("parts").iterdir()) == ["test.csv", "train.csv"]


def test_making_models_from_models(model, reviews):
    cautious = glossa.edit(model, threshold=0.999, author="Reviews team")
    assert cautious.predict("It is a thing.").label is None and cautious.metadata.author == "Reviews team"
    assert glossa.train_classifier(reviews[:500], like=model).description.parent
    assert glossa.distill(model, reviews.text, max_size="100kB").description.byte_count <= 100_000
    assert glossa.export(model, "m.mlmodel").byte_count == Path("m.mlmodel").stat().st_size
    assert len(glossa.inspect(model, top_features=3).top_features["positive"]) == 3
    with pytest.raises(glossa.GlossaError, match="config.json"):
        glossa.import_model("./Datasets")


def test_other_kinds_of_model():
    assert glossa.train_gazetteer({"planet": ["Mars"]}).predict("To Mars!").spans[0].label == "planet"
    answer = glossa.train_assistant("Datasets/cafe-skill.json").predict("a large latte please")
    assert (answer.label, answer.spans[-1].text) == ("OrderDrink", "latte")
    lemmatizer = glossa.train_lemmatizer(
        [["cats", "walked"], ["dogs", "talked"]], [["cat", "walk"], ["dog", "talk"]]
    )
    assert [token.lemma for token in lemmatizer.predict("dogs walked").tokens] == ["dog", "walk"]


def test_unlabelled_texts(reviews, vectors):
    found = glossa.discover(reviews.text, topics=3, embedding=vectors)
    assert len(found.topics) == 3 and found.html
    assert [row.text for row in found.rows] == list(reviews.text)
    chosen = glossa.select(reviews.text, 5, embedding=vectors).rows
    assert len(chosen) == 5 and all(row.text == reviews.text[row.index] for row in chosen)
    names = {"praise": "wonderful\tgreat", "blame": "terrible"}
    with pytest.warns(glossa.GlossaWarning):
        assert glossa.train_classifier(label_names=names, embedding=vectors).labels == ["blame", "praise"]
    assert len(glossa.embed("wonderful", embedding=vectors)[0].vector) == 8


def test_texts(model, reviews):
    assert glossa.analyze(["We had a wonderful week in Paris.", None])[0].entities[0].text == "Paris"
    assert {group.group for group in glossa.analyze(reviews[:50], group_by="label")} == {
        "negative",
        "positive",
    }
    assert [hit.index for hit in glossa.search("sing", ["It was raining.", "She sang to us all night."])] == [
        1
    ]
    assert [token.text for token in glossa.tokenize("Don't panic")[0].tokens] == ["Don't", "panic"]
    assert glossa.predict(model, reviews, output="answers.csv") == []
    assert Path("answers.csv").read_text(encoding="utf-8-sig").startswith("text,label,predicted_label")


def test_servers(model, reviews, vectors):
    with glossa.serve({"reviews": model}, port=0) as server:
        request = urllib.request.Request(
            f"{server.url}/v1/predict", json.dumps({"texts": ["Superb."]}).encode()
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            assert json.load(response)["predictions"] == model.predict(["Superb."])
    with glossa.label(reviews.text, "answers.jsonl", labels=["good", "bad"], embedding=vectors) as page:
        assert page.url.startswith("http://127.0.0.1:")
    with pytest.raises(glossa.GlossaError, match="nowhere.glossa"):
        glossa.serve("nowhere.glossa", port=0)


def test_the_guide_runs(root):
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```", (root / "Notebooks-free-docs/python.md").read_text())
    exec("\n".join(blocks), {})  # noqa: S102
    assert glossa.load("Best.glossa").labels == ["negative", "positive"]
