"""Checks that the folders of each module stand in layers: no two use each other, directly or through others.

A folder uses another if its code names a type or a function that the other declares at the top of a file.
What an extension adds to a type is not followed. Usage: check_layers.py
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

from runner import ROOT

INNER_STRING = r'"[^"\n]*"'
INTERPOLATION = re.compile(rf'\\\(((?:[^()"\n]|{INNER_STRING}|\([^()\n]*\))*)\)')
COMMENT_OR_STRING = re.compile(
    rf'//[^\n]*|(#*)""".*?"""\1|(#+)".*?"\2|"(?:{INTERPOLATION.pattern}|\\.|[^"\\\n])*"', re.DOTALL
)
KINDS = r"(?:struct|class|enum|actor|protocol|typealias|associatedtype|func)"
TOP_DECLARATION = re.compile(rf"^(?:@\w+ |public |package |final |indirect )*{KINDS} (\w+)", re.MULTILINE)
ANY_DECLARATION = re.compile(rf"\b(?:{KINDS}|let|var|case) (\w+)|<(\w+): ")
# A name after a dot is a member, and only a call names a function.
USE = re.compile(r"(?<![.\w])([A-Z]\w*|[a-z]\w*(?=\())")


def code_of(path: Path) -> str:
    def kept(match: re.Match[str]) -> str:
        expressions = [] if match[0].startswith("//") else INTERPOLATION.findall(match[0])
        return " ".join(["", *(re.sub(INNER_STRING, "", expression) for expression in expressions), ""])

    return COMMENT_OR_STRING.sub(kept, path.read_text())


def uses_between_folders(module: Path) -> dict[str, dict[str, str]]:
    """For each folder, those that it uses, with a place where it does. A loose file counts as a folder."""
    files = {path.relative_to(module): code_of(path) for path in sorted(module.rglob("*.swift"))}
    homes = {name: path.parts[0] for path, code in files.items() for name in TOP_DECLARATION.findall(code)}
    declared: dict[str, set[str]] = defaultdict(set)
    for path, code in files.items():
        declared[path.parts[0]].update(name or generic for name, generic in ANY_DECLARATION.findall(code))
    uses: dict[str, dict[str, str]] = defaultdict(dict)
    for path, code in files.items():
        folder = path.parts[0]
        for name in USE.findall(code):
            if name in homes and name not in declared[folder]:
                uses[folder].setdefault(homes[name], f"{path} names {name}, of {homes[name]}")
    return uses


def main() -> None:
    findings = []
    for module in sorted(ROOT.glob("Sources/Glossa*")):
        uses = uses_between_folders(module)
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            findings.append(f"The folders of {module.name} use each other in a circle:")
            findings += [f"  {uses[user][used]}" for used, user in pairwise(error.args[1])]
    if findings:
        sys.exit("\n".join(findings))
    print("In each module, the folders stand in layers.")


if __name__ == "__main__":
    main()
