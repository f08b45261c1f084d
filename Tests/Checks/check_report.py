"""Opens HTML reports in headless Chromium, in light and dark and on a phone, and uses them.

Needs the `chromium` program. Usage: check_report.py GLOSSA [FOLDER FOR SCREENSHOTS]
"""

import shutil
import sys
import tempfile
from pathlib import Path

import noisy_corpora
from playwright.sync_api import Browser, Page, expect, sync_playwright
from runner import DATASETS, Runner

HOSTILE = "</template></script><img src=x onerror=alert(1)><script>alert(2)</script>\"'\x1b[2J"
LARGEST_REPORT = 3_000_000


def write_reports(glossa: Runner) -> list[Path]:
    def report(name: str, kind: str, data: str, *options: str) -> Path:
        glossa("train", kind, data, "-o", f"{name}.glossa", "--report", f"{name}.html", *options)
        return glossa.folder / f"{name}.html"

    def comparison(name: str, kind: str, data: str, *old_options: str) -> Path:
        glossa("split", data, "-o", name, "--test-fraction", "0.5")
        glossa("train", kind, name, "-o", "old.glossa", *old_options)
        glossa("train", kind, name, "-o", "new.glossa")
        glossa("compare", "old.glossa", "new.glossa", name, "--report", f"{name}.html")
        return glossa.folder / f"{name}.html"

    hostile = [
        {key: value + HOSTILE for key, value in row.items()} for row in noisy_corpora.texts(200, 3, seed=1)
    ]
    glossa.write("hostile.jsonl", hostile)
    glossa.write("few.jsonl", noisy_corpora.texts(5000, 150, seed=1))
    glossa.write("many.jsonl", noisy_corpora.texts(25000, 150, seed=2))
    glossa.write("sets.jsonl", noisy_corpora.multi_label_texts(500, 12, seed=1))
    glossa.write("spans.jsonl", noisy_corpora.sentences(300, "iob2", seed=1))
    return [
        report("news", "classifier", str(DATASETS / "news.jsonl"), "--folds", "5", "--learning-curve"),
        report("hostile", "classifier", "hostile.jsonl", "--test-fraction", "0.5", "--author", HOSTILE),
        report("large", "classifier", "few.jsonl", "--test", "many.jsonl"),
        report("sets", "classifier", "sets.jsonl", "--test-fraction", "0.3"),
        report("spans", "tagger", "spans.jsonl", "--test-fraction", "0.3"),
        comparison("change-hostile", "classifier", "hostile.jsonl", "--vocabulary-size", "5"),
        comparison("change-spans", "tagger", "spans.jsonl", "--passes", "1"),
    ]


def use(page: Page) -> None:
    """Selects a cell of the heat map, sorts and filters the table, and unfolds the mistakes."""
    cell = page.locator(".cells button.right").first
    cell.click()
    name = (cell.get_attribute("title") or "").rpartition(":")[0]
    expect(page.locator(".explorer option:checked")).to_contain_text(name)
    expect(page.locator("#examples article").first).to_be_visible()

    table = page.locator(".list").first
    for direction in (-1, 1):
        table.get_by_role("button", name="F1").click()
        values = table.locator("td:nth-child(4)").evaluate_all("cells => cells.map(c => +c.dataset.value)")
        assert values == sorted(values)[::direction], "The table is not sorted."
    if table.locator("input").count():
        table.locator("input").fill("TOPIC 14")
        expect(table.locator("tbody tr:visible")).to_have_count(11)
        table.locator("input").fill("")

    page.locator("#mistakes summary").click()
    expect(page.locator("#mistakes article").last).to_be_visible()


def use_comparison(page: Page) -> None:
    """Finds the two columns side by side, and sorts the labels by their change."""
    fixed, broken = (page.locator(column).bounding_box() for column in ("#fixed", "#broken"))
    assert fixed and broken and fixed["y"] == broken["y"], "The columns are not side by side."
    expect(page.locator("#fixed article").first).to_be_visible()
    page.get_by_role("button", name="Change").click()
    values = page.locator("td:nth-child(4)").evaluate_all("cells => cells.map(c => +c.dataset.value)")
    assert values == sorted(values, reverse=True), "The table is not sorted."


def check(browser: Browser, report: Path, screenshots: Path) -> None:
    assert report.stat().st_size < LARGEST_REPORT, f"{report.name} is too large."
    page = browser.new_page()
    events: list[str] = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error.message))
    page.goto(report.as_uri())
    assert page.locator("img, script").count() == 1, "A text became markup."

    backgrounds = set()
    for name, width in (("phone", 390), ("dark", 1280), ("light", 1280)):
        page.emulate_media(color_scheme="dark" if name == "dark" else "light")
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, (
            f"{report.name} overflows ({name})."
        )
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        page.screenshot(path=screenshots / f"{report.stem}-{name}.png", full_page=True)
    assert len(backgrounds) == 2, "Dark looks like light."

    (use_comparison if report.stem.startswith("change-") else use)(page)
    assert events == [report.as_uri()], f"{report.name} loaded or logged something: {events}"
    page.close()


def main(executable: str, screenshots: str | None = None) -> None:
    chromium = shutil.which("chromium") or sys.exit("Install Chromium first: apt install chromium.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        reports = write_reports(Runner(Path(executable).resolve(), Path(folder)))
        browser = playwright.chromium.launch(executable_path=chromium)
        for report in reports:
            check(browser, report, Path(screenshots or folder))
    print(f"{len(reports)} reports work in Chromium, and load nothing.")


if __name__ == "__main__":
    main(*sys.argv[1:])
