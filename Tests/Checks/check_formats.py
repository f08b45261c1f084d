"""Has other programs write seeded random rows in many forms, and checks that Glossa reads them unchanged.

Python's csv module reads Glossa's CSV in turn. The files are large enough to cross the readers' blocks.
Usage: check_formats.py GLOSSA
"""

import csv
import gzip
import itertools
import json
import random
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
import xlsxwriter
from runner import Runner

Rows = list[tuple[str, str]]

WESTERN = ["good", "poor", "soup", "café", "“fine”", "5€", "it's", '"so"', "a,b", "c;d", "e|f", "<&>", "=1"]
WORLDWIDE = [*WESTERN, "北京", "😀", "привет"]


def random_rows(count: int, words: list[str], seed: int) -> Rows:
    generator = random.Random(seed)

    def text() -> str:
        gaps = generator.choices([" ", "\n", "\t", ", "], [30, 1, 1, 3], k=generator.randint(2, 40))
        return generator.choice(words) + "".join(gap + generator.choice(words) for gap in gaps)

    return [(text(), generator.choice(["praise", "complaint", "other topic"])) for _ in range(count)]


def tables(folder: Path, rows: Rows, encodings: list[str]) -> Iterator[Path]:
    forms = itertools.product(",;\t|", "\"'", (True, False), (True, False))
    others = zip(itertools.cycle(encodings), itertools.cycle(["\r\n", "\n", "\r\n", "\n", "\n"]))
    for number, (form, (encoding, end)) in enumerate(zip(forms, others, strict=False)):
        delimiter, quote, quotes_all, has_header = form
        path = folder / f"table-{number}-{encoding}.csv"
        with path.open("w", encoding=encoding, newline="") as file:
            writer = csv.writer(
                file,
                delimiter=delimiter,
                quotechar=quote,
                quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL,
                lineterminator=end,
            )
            writer.writerows([("Text", "Label")] * has_header + rows)
        yield path


def workbooks(folder: Path, rows: Rows) -> Iterator[Path]:
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for row in [("text", "label"), *rows]:
        sheet.append(row)
    for cell in sheet["A"]:
        cell.data_type = "s"
    book.save(folder / "openpyxl.xlsx")
    yield folder / "openpyxl.xlsx"
    for is_streamed in (False, True):
        path = folder / f"xlsxwriter-{is_streamed}.xlsx"
        with xlsxwriter.Workbook(
            path, {"constant_memory": is_streamed, "strings_to_formulas": False}
        ) as other:
            page = other.add_worksheet()
            for number, row in enumerate([("text", "label"), *rows]):
                page.write_row(number + 2, 1, row)
        yield path


def containers(folder: Path, rows: Rows) -> Iterator[Path]:
    lines = folder / "rows.jsonl"
    lines.write_text("".join(json.dumps({"text": text, "label": label}) + "\n" for text, label in rows))
    (folder / "rows.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes()))
    yield folder / "rows.jsonl.gz"
    wrapper = "données-" + "x" * 90
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(folder / f"{method}.zip", "w", method) as archive:
            archive.write(lines, f"{wrapper}/rows.jsonl")
        yield folder / f"{method}.zip"
    for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        with tarfile.open(folder / f"{form}.tar.gz", "w:gz", format=form) as tape:
            tape.add(lines, f"./{wrapper}/rows.jsonl")
        yield folder / f"{form}.tar.gz"


def zip64(folder: Path) -> tuple[Path, Rows]:
    """More entries than the older zip format can count."""
    rows = [(f"text {number}", "a" if number < 35_000 else "b") for number in range(70_000)]
    with zipfile.ZipFile(folder / "many.zip", "w") as archive:
        for number, (text, label) in enumerate(rows):
            archive.writestr(f"{label}/{number:05}.txt", text)
    return folder / "many.zip", rows


def expect(name: str, actual: Rows, expected: Rows) -> None:
    for number, (found, written) in enumerate(itertools.zip_longest(actual, expected), start=1):
        if found != written:
            sys.exit(f"{name}: row {number} is {found}, but {written} was written.")


def main() -> None:
    western, worldwide = random_rows(300, WESTERN, seed=1), random_rows(12_000, WORLDWIDE, seed=2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        glossa = Runner(Path(sys.argv[1]).resolve(), folder)
        cases = [(path, western) for path in tables(folder, western, ["cp1252"])]
        unicode = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
        for paths in (
            tables(folder, worldwide, unicode),
            workbooks(folder, worldwide),
            containers(folder, worldwide),
        ):
            cases += [(path, worldwide) for path in paths]
        cases.append(zip64(folder))
        for path, rows in cases:
            records = glossa("convert", path.name, "-o", "-")
            expect(path.name, [(record["text"], record["label"]) for record in records], rows)
        glossa("convert", "rows.jsonl", "-o", "written.csv")
        with (folder / "written.csv").open(encoding="utf-8", newline="") as file:
            written = list(csv.reader(file))
        guarded = [("'" * text.startswith("=") + text, label) for text, label in worldwide]
        expect("Glossa's CSV", [(text, label) for text, label in written[1:]], guarded)
    print(f"{len(cases)} files read unchanged.")


if __name__ == "__main__":
    main()
