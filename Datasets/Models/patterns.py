"""Reads the model-written files of Samples/, and fills their patterns."""

import random
import re
from pathlib import Path

from workshop import Row

FOLDER = Path(__file__).parent / "Samples"
INNERMOST_SLOT = re.compile(r"\{([^{}]*)\}")


def sections(name: str) -> dict[str, list[str]]:
    """The lines under each [heading] of a file."""
    found: dict[str, list[str]] = {}
    for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = found.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            lines.append(line)
    return found


def rows(name: str) -> list[Row]:
    return [{"text": text, "label": label} for label, texts in sections(name).items() for text in texts]


def filled(name: str, fillers: str, count: int) -> list[Row]:
    """`count` sentences from each pattern. One with few fillings repeats them, so that all patterns weigh alike."""
    lists = {slot: ", ".join(lines).split(", ") for slot, lines in sections(fillers).items()}
    generator = random.Random(0)

    def choice(slot: re.Match[str]) -> str:
        return generator.choice(slot[1].split("|") if "|" in slot[1] else lists[slot[1].lower()])

    def fill(pattern: str) -> str:
        while "{" in pattern:
            pattern = INNERMOST_SLOT.sub(choice, pattern)
        return re.sub(r" +(?=[ .,])", "", pattern[0].upper() + pattern[1:])

    return [row | {"text": fill(row["text"])} for row in rows(name) for _ in range(count)]
