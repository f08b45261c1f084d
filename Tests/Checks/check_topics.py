"""Opens the page of topics in headless Chromium, in light and dark and on a phone, and uses it.

Needs the `chromium` program. Usage: check_topics.py GLOSSA [FOLDER FOR SCREENSHOTS]
"""

import random
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright
from runner import Runner

MARKUP = "</svg></script><img src=x onerror=alert(1)>\"'"
THEMES = [[f"{theme}{letter}" for letter in "abcdefghijklmnop"] for theme in ("fruit", "tool", "bird")]


def write_page(glossa: Runner) -> Path:
    generator = random.Random(0)
    lines = [
        " ".join([word, *(str((axis == theme) + generator.gauss(0, 0.2)) for axis in range(12))])
        for theme, words in enumerate(THEMES)
        for word in words
    ]
    (glossa.folder / "words.vec").write_text("\n".join(lines))
    texts = [" ".join(generator.sample(THEMES[index % 3], 3)) for index in range(150)]
    glossa.write("texts.jsonl", [{"text": text} for text in [*texts, f"birda birdb {MARKUP}"]])
    options = ("--embedding", "words.vec", "--markup", "none", "-o", "topics.csv", "--report", "topics.html")
    glossa("discover", "texts.jsonl", *options)
    return glossa.folder / "topics.html"


def explore(page: Page) -> None:
    """Points at a text, chooses its topic, searches, and zooms."""
    expect(page.locator(".legend button")).to_have_count(3)
    dot = page.locator(".plane g").nth(1).locator("path").first
    dot.scroll_into_view_if_needed()
    box = dot.bounding_box()
    assert box, "A dot is not drawn."
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".tip")).to_have_text(dot.get_attribute("data-text") or "")
    expect(page.locator(".found b")).to_contain_text("Topic 2")
    expect(page.locator(".found li")).to_have_count(page.locator(".plane path:not(.faint)").count())
    page.get_by_role("button", name="All topics").click()
    page.get_by_label("Search the texts").fill("ONERROR")
    expect(page.locator(".found li")).to_have_text([f"birda birdb {MARKUP}"])
    page.get_by_role("button", name="All topics").click()
    page.get_by_label("Zoom in").click()
    expect(page.locator("svg")).not_to_have_attribute("viewBox", "0 0 1000 760")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("svg")).to_have_attribute("viewBox", "0 0 1000 760")


def name_and_train(page: Page, glossa: Runner) -> None:
    for topic, name in enumerate(["it's $one", "other", "it's $one"], start=1):
        page.get_by_label(f"The name of topic {topic}").fill(name)
    options = shlex.split(page.locator(".naming code").inner_text())
    trained = glossa("train", "classifier", "topics.csv", *options, "-o", "M.glossa")[0]
    assert trained["labels"] == ["it's $one", "other"], trained["labels"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        glossa = Runner(Path(sys.argv[1]), Path(scratch))
        screenshots = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        address = write_page(glossa).as_uri()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        events: list[str] = []
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error.message))
        page.goto(address)
        explore(page)
        name_and_train(page, glossa)
        page.screenshot(path=screenshots / "topics-light.png", full_page=True)
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 380, "height": 800})
        page.screenshot(path=screenshots / "topics-dark-phone.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= 380, "The page is wider than a phone."
        assert page.locator("img").count() == 0, "A text became markup."
        assert events == [address], f"The page loaded something, or failed: {events}"
    print("The page of topics works offline, and the names typed into it train.")


if __name__ == "__main__":
    main()
