"""Plays the user of `glossa label`: times the page in Chromium, and holds its estimate to a test set.

Needs Linux. Usage: labeling.py GLOSSA CORPORA [keys] [estimate]
"""

import json
import os
import random
import shutil
import statistics
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from harness import Workbench, print_header, print_row, run_parts
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "Checks"))
from servers import Server, running

POOL_SIZE = 100_000
PRESSES = 100
ANSWERS = 400
# The milliseconds from each key press to the frame that shows another text.
STOPWATCH = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", event => pressed = event.timeStamp, true);
  new MutationObserver(() => requestAnimationFrame(() => delays.push(performance.now() - pressed)))
    .observe(document.getElementById("text"), {childList: true});
}"""


def labelled(bench: Workbench, corpus: str) -> dict[str, str]:
    rows = map(json.loads, bench.split(corpus, "train").read_bytes().splitlines())
    return {row["text"]: str(row["label"]) for row in rows}


def write_pool(bench: Workbench, texts: list[str]) -> Path:
    pool = bench.scratch / "pool.jsonl"
    pool.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return pool


def keys(bench: Workbench) -> None:
    truth = labelled(bench, "banking77")
    generator = random.Random(1)
    texts = list(truth)
    pool = write_pool(bench, [" ".join(generator.sample(texts, 2)) for _ in range(POOL_SIZE)])
    # Made-up word vectors of the encoder's width embed the whole pool in seconds.
    vectors = bench.scratch / "vectors.txt"
    words = Counter(word for text in texts for word in text.lower().split() if word.isalpha())
    vectors.write_text(
        "".join(word + "".join(f" {generator.gauss():.2f}" for _ in range(384)) + "\n" for word in words)
    )
    labels = ",".join(sorted(set(truth.values())))
    print_header(
        f"From a key to the next text, with {POOL_SIZE:,} texts",
        "While",
        "Median",
        "95th percentile",
        "Longest",
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, options in (
            ("embedding and retraining", []),
            ("retraining", ["--embedding", str(vectors)]),
        ):
            arguments = ["label", pool, "-o", bench.scratch / f"{name}.jsonl", "--labels", labels, *options]
            with running(bench.executable, *arguments, env=os.environ | {"GLOSSA_CACHE_MB": "0"}) as server:
                page = browser.new_page()
                page.goto(server.url)
                page.locator("#text").wait_for()
                if options:
                    page.locator("#embedding").wait_for(state="hidden", timeout=300_000)
                page.evaluate(STOPWATCH)
                for count in range(1, PRESSES + 1):
                    page.keyboard.press(generator.choice("1234567890"))
                    time.sleep(0.15)
                    while page.evaluate("delays.length") < count:
                        time.sleep(0.05)
                delays = sorted(page.evaluate("delays"))
                page.close()
            figures = (statistics.median(delays), delays[PRESSES * 95 // 100], delays[-1])
            print_row(name, *(f"{delay:.0f} ms" for delay in figures))


def wait_until_idle(server: Server) -> None:
    """People leave the model time to catch up, however slow the machine is."""
    threads = Path(f"/proc/{server.process.pid}/task")
    quiet_looks = 0
    while quiet_looks < 3:
        time.sleep(0.02)
        with suppress(OSError):
            is_busy = any(") R " in (thread / "stat").read_text() for thread in threads.iterdir())
            quiet_looks = 0 if is_busy else quiet_looks + 1


def estimate(bench: Workbench) -> None:
    print_header("The page's estimate", "Corpus", "Answers", "Estimate", "Stopped helping", "Test accuracy")
    for corpus in ("banking77", "tweeteval-emotion"):
        truth = labelled(bench, corpus)
        pool = write_pool(bench, random.Random(1).sample(list(truth), 3000))
        output = bench.scratch / f"{corpus}.jsonl"
        labels = ",".join(sorted(set(truth.values())))
        with running(bench.executable, "label", pool, "-o", output, "--labels", labels) as server:
            for count in range(ANSWERS):
                if count % 6 == 0:
                    wait_until_idle(server)
                item = server.ask("/api/state", {"client": ""})["item"]
                server.ask("/api/answer", {"row": item["row"], "labels": [truth[item["text"]]]})
            wait_until_idle(server)
            figure = server.ask("/api/state", {"client": ""})["progress"]["estimate"]
        bench.train("classifier", output, "--algorithm", "transfer")
        accuracy = bench.evaluate(bench.split(corpus, "test"))["accuracy"]
        low, high = figure["interval"]
        shown = f"{100 * figure['accuracy']:.0f} ({100 * low:.0f} to {100 * high:.0f})"
        print_row(
            corpus, ANSWERS, shown, "yes" if figure["has_leveled_off"] else "no", f"{100 * accuracy:.1f}"
        )


if __name__ == "__main__":
    run_parts(keys, estimate)
