import copy
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import glossa


def test_answers_are_the_commands(model, reviews, command):
    model.save("m.glossa")
    expected = command("predict", "m.glossa", "--input", "Datasets/reviews.csv", "--explain")
    for texts in (reviews.text, reviews, Path("Datasets/reviews.csv")):
        assert model.predict(texts, explain=True) == expected
    assert model.predict(reviews.text[0], explain=True) == expected[0]
    assert model.predict([]) == []


def test_frozen_models_answer_as_the_command_does(root, command):
    for path in sorted((root / "Tests/GlossaTests/Frozen").glob("*.glossa")):
        text = "Miele repaired my phone in Bremen."
        assert glossa.load(path.read_bytes()).predict([text]) == command("predict", path, text), path.name


def test_a_model_outlives_its_file_and_replaces_only_models(model):
    model.save("m.glossa")
    loaded = glossa.load("m.glossa")
    Path("m.glossa").write_text("my notes")
    assert loaded.predict("Superb.") == model.predict("Superb.")
    with pytest.raises(glossa.GlossaError, match="is no model"):
        model.save("m.glossa")
    assert Path("m.glossa").read_text() == "my notes"


def test_damaged_bytes_are_refused(model):
    with pytest.raises(glossa.GlossaError) as caught:
        glossa.load(model.to_bytes()[:-100])
    assert pickle.loads(pickle.dumps(caught.value)).kind == "model"


def test_models_and_answers_pickle(model):
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert twin.fingerprint == model.fingerprint
        assert str(twin.training) == str(model.training)
    assert pickle.loads(pickle.dumps(model.predict("Superb."))).label == "positive"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_predict_and_train(method, model, reviews):
    texts = list(reviews.text)
    expected = model.predict(texts)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(model.predict, [texts, texts]).get(120) == [expected, expected]
        trained = pool.apply_async(glossa.train_classifier, (texts, list(reviews.label))).get(120)
    assert trained.fingerprint == model.fingerprint


def test_threads_share_a_model(model, reviews):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(model.predict, reviews.text)) == model.predict(reviews.text)


def test_progress_is_heard_on_the_callers_thread(reviews):
    heard = []
    glossa.train_classifier(reviews, progress=lambda *update: heard.append((threading.get_ident(), *update)))
    assert heard
    assert all(
        thread == threading.get_ident() and stage and 0 <= share <= 1 for thread, stage, share in heard
    )


def test_ctrl_c_stops_training_and_writes_nothing(reviews):
    sent = []

    def interrupt(*_):
        if not sent:
            sent.append(True)
            threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()

    with pytest.raises(KeyboardInterrupt):
        glossa.train_classifier(
            reviews, algorithm="mlp", epochs=10_000, output="m.glossa", progress=interrupt
        )
    assert sorted(os.listdir()) == ["Datasets", "tmp"]
    assert "glossa" not in [thread.name for thread in threading.enumerate()]
