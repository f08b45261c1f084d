"""Labels texts in headless Chromium: keys, search, undo, spans, a second tab, a full disk, a kill and a resumption.

Needs Linux and the `chromium` program. Usage: check_label.py GLOSSA [FOLDER FOR SCREENSHOTS]
"""

import json
import random
import re
import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright
from runner import Runner
from servers import Server, running

THEMES = {"fruit": "apple pear plum fig lime mango", "tool": "saw drill axe file hammer chisel"}
HOSTILE = "</div><img src=x onerror=alert(1)><script>alert(2)</script>"
# Where some words are on the screen.
BOX_OF_WORDS = """words => {
  const node = [...document.getElementById("text").childNodes].find(n => n.data?.includes(words));
  const range = new Range();
  range.setStart(node, node.data.indexOf(words));
  range.setEnd(node, node.data.indexOf(words) + words.length);
  return range.getBoundingClientRect().toJSON();
}"""


@dataclass
class Desk:
    glossa: Runner
    browser: Browser
    screenshots: Path

    def start(self, name: str, texts: list[str], *options: str) -> AbstractContextManager[Server]:
        self.glossa.write("pool.jsonl", [{"text": text} for text in texts])
        pool, output, vectors = (self.glossa.folder / each for each in ("pool.jsonl", name, "vectors.txt"))
        return running(self.glossa.executable, "label", pool, "-o", output, "--embedding", vectors, *options)

    def answers(self, name: str) -> list[Any]:
        return [json.loads(line) for line in (self.glossa.folder / name).read_bytes().splitlines()]

    @contextmanager
    def tab(self, server: Server) -> Iterator[Page]:
        """A page that must raise no error, and ask nothing of any other server."""
        page = self.browser.new_page()
        faults: list[str] = []
        origin = server.url.split("?")[0]
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on(
            "request", lambda request: None if request.url.startswith(origin) else faults.append(request.url)
        )
        page.goto(server.url)
        expect(page.locator("#text")).not_to_be_empty()
        yield page
        assert not faults and page.locator("img").count() == 0, faults
        page.close()

    def photograph(self, page: Page, name: str) -> None:
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{name} overflows."
            for is_dark in (True, False):
                page.emulate_media(color_scheme="dark" if is_dark else "light")
                page.screenshot(
                    path=self.screenshots / f"{name}-{width}-{'dark' if is_dark else 'light'}.png"
                )


def shown(page: Page) -> str:
    return page.locator("#text").text_content() or ""


def press(page: Page, *keys: str, count: int) -> None:
    """Presses keys, and waits for the page to count so many answers."""
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#count")).to_have_text(str(count))


def check_classifier(desk: Desk) -> None:
    generator = random.Random(1)
    texts = [" ".join(generator.sample(words.split(), 4)) for words in [*THEMES.values()] * 100]
    with desk.start("a.jsonl", texts, "--labels", "fruit,tool") as server, desk.tab(server) as page:
        first = shown(page)
        press(page, "1", count=1)
        assert desk.answers("a.jsonl") == [{"text": first, "label": "fruit"}]
        press(page, "z", count=0)
        assert shown(page) == first and desk.answers("a.jsonl") == []
        page.keyboard.press("x")
        expect(page.locator("#total")).to_contain_text("1 skipped")

        page.keyboard.type("/" + HOSTILE)
        press(page, "Enter", count=1)
        page.keyboard.type("/TOO")
        press(page, "Enter", count=2)
        press(page, "m", "2", "1", "Enter", count=3)
        assert [row["label"] for row in desk.answers("a.jsonl")] == [HOSTILE, "tool", ["tool", "fruit"]]
        press(page, "z", count=2)
        page.keyboard.press("m")

        for count in range(3, 50):
            press(page, "1" if shown(page).split()[0] in THEMES["fruit"] else "2", count=count)
        expect(page.locator("#accuracy")).to_have_text(re.compile(r"\d+%"), timeout=30_000)
        expect(page.locator("#confirm")).to_be_enabled()
        desk.photograph(page, "label")
        with desk.tab(server) as other:
            assert shown(other) != shown(page)
            press(other, "1", count=50)
        press(page, "Enter", count=51)

        before = (desk.glossa.folder / "a.jsonl").read_bytes()
        waiting = shown(page)
        resource.prlimit(
            server.process.pid, resource.RLIMIT_FSIZE, (len(before) + 10, resource.RLIM_INFINITY)
        )
        page.keyboard.press("1")
        expect(page.locator("#problem")).to_contain_text("Free some space")
        assert shown(page) == waiting and (desk.glossa.folder / "a.jsonl").read_bytes() == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        press(page, "1", count=52)
        server.process.kill()
        expect(page.locator("#problem")).to_contain_text("Glossa has stopped")

    with desk.start("a.jsonl", texts, "--labels", "fruit,tool") as server, desk.tab(server) as page:
        expect(page.locator("#total")).to_contain_text("1 skipped")
        press(page, "2", count=53)
    labelled = [row["text"] for row in desk.answers("a.jsonl")]
    assert len(set(labelled)) == 53 and first not in labelled
    desk.glossa("train", "classifier", "a.jsonl", "-o", "a.glossa")


def drag_over(page: Page, words: str) -> None:
    """From inside the first letter to inside the last, as a hand would."""
    box = page.evaluate(BOX_OF_WORDS, words)
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["left"] + 12, middle)
    page.mouse.down()
    page.mouse.move(box["right"] - 12, middle, steps=3)
    page.mouse.up()


def check_tagger(desk: Desk) -> None:
    # Each text, the words that the mouse marks, and the keys that mark some more.
    cases = {
        "👨‍👩‍👧 🙂 Zoe\u0301 met\r\nAnn Lee in Oslo": ("Ann Lee", ["ArrowRight"] * 3, "Zoe\u0301"),
        "🙂 פגשתי את דנה כהן בעיר חיפה": ("דנה כהן", ["ArrowLeft"] * 6 + ["Shift+ArrowLeft"], "בעיר חיפה"),
        f"Meet Ann Lee's {HOSTILE}": ("Ann Lee", ["ArrowRight"], "Meet"),
    }
    options = ("--for", "tagger", "--labels", "PER,OTHER")
    with desk.start("b.jsonl", list(cases), *options) as server, desk.tab(server) as page:
        for count in range(1, len(cases) + 1):
            text = shown(page)
            dragged, keys, keyed = cases[text]
            while page.locator("mark").count():
                page.locator("mark").first.click()
            for key in [*keys, "2"]:
                page.keyboard.press(key)
            drag_over(page, dragged)
            page.keyboard.type("/per\n")
            desk.photograph(page, f"spans-{count}")
            press(page, "Enter", count=count)
            spans = desk.answers("b.jsonl")[-1]["spans"]
            found = {span["label"]: text[span["start"] : span["end"]] for span in spans}
            assert found == {"PER": dragged, "OTHER": keyed}, found
        expect(page.locator("#end")).to_be_visible()
        press(page, "z", count=2)
        expect(page.locator("mark")).to_have_count(2)
        press(page, "Backspace", "Enter", count=3)
    assert len(desk.answers("b.jsonl")[-1]["spans"]) == 1
    desk.glossa("train", "tagger", "b.jsonl", "-o", "b.glossa")


def main(executable: str, screenshots: str | None = None) -> None:
    chromium = shutil.which("chromium") or sys.exit("Install Chromium first: apt install chromium.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        lines = [
            f"{word} {theme} {1 - theme} {place / 10}\n"
            for theme, (name, words) in enumerate(THEMES.items())
            for place, word in enumerate([name, *words.split()])
        ]
        Path(folder, "vectors.txt").write_text("".join(lines))
        browser = playwright.chromium.launch(executable_path=chromium)
        desk = Desk(Runner(Path(executable).resolve(), Path(folder)), browser, Path(screenshots or folder))
        check_classifier(desk)
        check_tagger(desk)
    print("The labelling page works in Chromium, and loses no answer.")


if __name__ == "__main__":
    main(*sys.argv[1:])
