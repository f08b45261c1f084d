"""Measures how often the interval that training states holds the model's true accuracy.

Usage: intervals.py GLOSSA CORPORA [plain] [tuned]

Training sets are drawn from the nine corpora's training files, half of them with planted near-copies. The
truth is the accuracy on the rows that a draw left, or 5,000 of them.
It ends with status 1 if the intervals hold the truth less than 90% of the time,
or if the estimates overstate it by a point or more on average.
"""

import json
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from harness import THE_NINE, Workbench, print_header, print_row, run_parts

Row = dict[str, Any]

# How many sets of each size are drawn from each corpus, clean and again with copies.
DRAWS = {200: 8, 1000: 4, 5000: 1}
LEAST_REMAINDER = 500
MOST_REMAINDER = 5000
TUNING = ("--tune", "--trials", 10)
SIGNATURES = ("Sent from my phone", "Kind regards, the front desk", "Thanks in advance for any help")


def without_a_word(text: str, generator: random.Random) -> str:
    words = text.split()
    if len(words) >= 8:
        del words[generator.randrange(len(words))]
    return " ".join(words)


EDITS: list[Callable[[str, random.Random], str]] = [
    lambda text, _: text.replace(" ", "  ", 2) + " ",
    lambda text, _: f"<p>{text}</p>",
    lambda text, _: text.rstrip(".?! ") + "!!",
    lambda text, generator: f"{text} #{generator.randrange(10**6)}",
    lambda text, generator: f"{text}\n{generator.choice(SIGNATURES)}",
    without_a_word,
]


@dataclass
class Draw:
    corpus: str
    size: int
    has_copies: bool
    training: list[Row]
    rest: list[Row]


@dataclass
class Outcome:
    draw: Draw
    overstatement: float
    width: float
    holds: bool
    flatters: bool


def draws(bench: Workbench, corpus: str) -> Iterator[Draw]:
    """With copies, half of a set's rows are changed copies of the other half's."""
    rows = [json.loads(line) for line in bench.split(corpus, "train").read_bytes().splitlines()]
    for size, count in DRAWS.items():
        for number in range(2 * count if len(rows) >= size + LEAST_REMAINDER else 0):
            generator = random.Random(f"{corpus} {size} {number}")
            has_copies = number >= count
            shuffled = generator.sample(rows, len(rows))
            originals = shuffled[: size // 2 if has_copies else size]
            copies = [
                {**row, "text": generator.choice(EDITS)(row["text"], generator)}
                for row in generator.choices(originals, k=size - len(originals))
            ]
            yield Draw(
                corpus, size, has_copies, originals + copies, shuffled[len(originals) :][:MOST_REMAINDER]
            )


def measure(bench: Workbench, draw: Draw, options: tuple[object, ...]) -> Outcome | None:
    """None if training says that the examples are too few to measure anything on."""
    training, rest = bench.scratch / "training.jsonl", bench.scratch / "rest.jsonl"
    for path, rows in ((training, draw.training), (rest, draw.rest)):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    stated = bench.train("classifier", training, "--json", *options).json["validation"]
    if stated is None:
        return None
    truth = bench.evaluate(rest)["accuracy"]
    low, high = stated["accuracy_interval"]
    return Outcome(
        draw, 100 * (stated["accuracy"] - truth), 100 * (high - low), low <= truth <= high, truth < low
    )


def summarize(name: str, outcomes: list[Outcome]) -> bool:
    """Prints a row, and tells whether the estimates were honest."""
    held = 100 * statistics.mean(outcome.holds for outcome in outcomes)
    overstatement = statistics.mean(outcome.overstatement for outcome in outcomes)
    width = statistics.mean(outcome.width for outcome in outcomes)
    below = 100 * statistics.mean(outcome.flatters for outcome in outcomes)
    print_row(name, len(outcomes), f"{held:.1f}%", f"{below:.1f}%", f"{overstatement:+.2f}", f"{width:.1f}")
    return held >= 90 and overstatement < 1


def study(bench: Workbench, title: str, *options: object) -> None:
    print_header(
        title,
        "Training sets",
        "Draws",
        "Interval holds",
        "Truth below it",
        "Mean overstatement",
        "Mean width",
    )
    outcomes: list[Outcome] = []
    for corpus in THE_NINE:
        found = [outcome for draw in draws(bench, corpus) if (outcome := measure(bench, draw, options))]
        summarize(corpus, found)
        outcomes += found
    for size in DRAWS:
        summarize(f"{size:,} rows", [outcome for outcome in outcomes if outcome.draw.size == size])
    summarize("clean", [outcome for outcome in outcomes if not outcome.draw.has_copies])
    summarize("with near-copies", [outcome for outcome in outcomes if outcome.draw.has_copies])
    if not summarize("all", outcomes):
        sys.exit(f"{title}: the estimates are not honest enough")


def plain(bench: Workbench) -> None:
    study(bench, "Default training")


def tuned(bench: Workbench) -> None:
    study(bench, "With tuning", *TUNING)


if __name__ == "__main__":
    run_parts(plain, tuned)
