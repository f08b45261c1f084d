#!/usr/bin/env python3
"""Prints Sources/CKernels/unicode_generated.c from the Unicode Character Database, version 15.0.

    generate_tables.py /usr/share/unicode > Sources/CKernels/unicode_generated.c

Debian's `unicode-data` package holds the database. Models depend on these tables: another Unicode
version is another tokenizer, and needs a new component kind beside this one.
The lists of classes and the bit layout match Sources/Glossa/Text/ScalarTraits.swift.
"""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from html.entities import name2codepoint
from pathlib import Path

WORD = """Other CR LF Newline Extend ZWJ Format Regional_Indicator Katakana Hebrew_Letter ALetter
Single_Quote Double_Quote MidNumLet MidLetter MidNum Numeric ExtendNumLet WSegSpace""".split()
SENTENCE = "Other CR LF Sep Extend Format Sp Lower Upper OLetter Numeric ATerm SContinue STerm Close".split()
CATEGORY = """Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So
Zs Zl Zp Cc Cf Cs Co""".split()
PICTOGRAPHIC, DECOMPOSES, FOLDS, LOWERS, UNSTABLE, IDEOGRAPHIC, CLUSTERED, SPACE = (
    1 << bit for bit in range(22, 30)
)
BLOCK = 128
Mapping = dict[int, list[int]]


def rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if data := line.split("#")[0].strip():
            yield [cell.strip() for cell in data.split(";")]


def ranges(path: Path) -> Iterator[tuple[int, str]]:
    for cells in rows(path):
        ends = [int(end, 16) for end in cells[0].split("..")]
        for scalar in range(ends[0], ends[-1] + 1):
            yield scalar, cells[1]


def scalars(cell: str) -> list[int]:
    return [int(digits, 16) for digits in cell.split()]


def array(kind: str, name: str, values: Sequence[int]) -> str:
    body = textwrap.fill(", ".join(map(str, values)), 110)
    return f"static const {kind} {name}[] = {{\n{body}\n}};\n"


def mapping(name: str, table: Mapping) -> str:
    """Rows of five: a scalar, then what it maps to, padded with zeros."""
    cells = [cell for scalar in sorted(table) for cell in [scalar, *table[scalar], 0, 0, 0][:5]]
    return array("uint32_t", name, cells) + (
        f"glossa_scalar_map glossa_{name}(void) {{ return (glossa_scalar_map){{{name}, {len(table)}}}; }}\n"
    )


def traits_of(folder: Path, flagged: dict[int, Mapping]) -> list[int]:
    traits = [0] * 0x110000
    for name, shift, classes in (
        ("auxiliary/WordBreakProperty.txt", 0, WORD),
        ("auxiliary/SentenceBreakProperty.txt", 5, SENTENCE),
        ("extracted/DerivedGeneralCategory.txt", 9, CATEGORY),
    ):
        for scalar, value in ranges(folder / name):
            traits[scalar] |= classes.index(value) << shift
    for scalar, value in ranges(folder / "extracted/DerivedCombiningClass.txt"):
        traits[scalar] |= int(value) << 14
    for name, values, flag in (
        ("emoji/emoji-data.txt", {"Extended_Pictographic"}, PICTOGRAPHIC),
        ("DerivedNormalizationProps.txt", {"NFC_QC"}, UNSTABLE),
        ("Scripts.txt", {"Han", "Hiragana", "Katakana"}, IDEOGRAPHIC),
        ("LineBreak.txt", {"SA"}, CLUSTERED),
        ("PropList.txt", {"White_Space"}, SPACE),
    ):
        for scalar, value in ranges(folder / name):
            if value in values:
                traits[scalar] |= flag
    for flag, table in flagged.items():
        for scalar in table:
            traits[scalar] |= flag
    return traits


def trie(traits: list[int]) -> str:
    records: dict[int, int] = {}
    blocks: dict[tuple[int, ...], int] = {}
    numbered = [records.setdefault(value, len(records)) for value in traits]
    index = [
        blocks.setdefault(tuple(numbered[start : start + BLOCK]), len(blocks))
        for start in range(0, len(numbered), BLOCK)
    ]
    return (
        array("uint32_t", "records", list(records))
        + array("uint16_t", "blocks", [record for block in blocks for record in block])
        + array("uint16_t", "block_of", index)
        + "uint32_t glossa_scalar_traits(uint32_t scalar) {\n"
        + f"  return records[blocks[block_of[scalar / {BLOCK}] * {BLOCK} + scalar % {BLOCK}]];\n}}\n"
    )


def main(folder: Path) -> None:
    data = {int(cells[0], 16): cells for cells in rows(folder / "UnicodeData.txt")}
    steps = {scalar: scalars(cells[5]) for scalar, cells in data.items() if cells[5][:1] not in ("", "<")}

    def decomposed(scalar: int) -> list[int]:
        return [last for part in steps[scalar] for last in decomposed(part)] if scalar in steps else [scalar]

    decompositions = {scalar: decomposed(scalar) for scalar in steps}
    folds = {int(c[0], 16): scalars(c[2]) for c in rows(folder / "CaseFolding.txt") if c[1] in "CF"}
    lowers = {scalar: scalars(cells[13]) for scalar, cells in data.items() if cells[13]} | {
        0x130: [0x69, 0x307]
    }
    properties = ranges(folder / "DerivedNormalizationProps.txt")
    excluded = {scalar for scalar, value in properties if value == "Full_Composition_Exclusion"}
    pairs = sorted([*parts, scalar, 0, 0] for scalar, parts in steps.items() if scalar not in excluded)
    entities = " ".join(f"{name} {code}" for name, code in sorted((name2codepoint | {"apos": 39}).items()))

    print("// Generated by Datasets/Unicode/generate_tables.py from the Unicode Character Database 15.0,")
    print("// which is © Unicode, Inc., under the Unicode License (https://www.unicode.org/license.txt).")
    print('#include "unicode_tables.h"\n')
    print(trie(traits_of(folder, {DECOMPOSES: decompositions, FOLDS: folds, LOWERS: lowers})))
    print(
        mapping("decompositions", decompositions),
        mapping("folds", folds),
        mapping("lowers", lowers),
        sep="\n",
    )
    print(array("uint32_t", "pairs", [cell for pair in pairs for cell in pair]))
    print(
        f"glossa_scalar_map glossa_compositions(void) {{ return (glossa_scalar_map){{pairs, {len(pairs)}}}; }}\n"
    )
    lines = "\n".join(f'"{line} "' for line in textwrap.wrap(entities, 105))
    print(f"const char *glossa_html_entities(void) {{\n  return\n{lines};\n}}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
