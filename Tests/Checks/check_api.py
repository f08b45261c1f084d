"""Holds the libraries to the API of the last release, the commit in the variable RELEASED.

It runs the comparison behind `swift package diagnose-api-breaking-changes`, on interfaces that take seconds
to emit. A released product must also remain, and link no new system library. Usage: check_api.py
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from runner import ROOT, compiled


def system_libraries(checkout: Path) -> dict[str, set[str]]:
    """The system libraries under each library product."""
    package = json.loads(subprocess.check_output(["swift", "package", "dump-package"], cwd=checkout))
    targets = {target["name"]: target for target in package["targets"]}

    def under(name: str) -> Iterator[str]:
        if targets[name]["type"] == "system":
            yield name
        for dependency in targets[name]["dependencies"]:
            yield from under(next(iter(dependency.values()))[0])

    products = [product["name"] for product in package["products"] if "library" in product["type"]]
    return {name: set(under(name)) for name in products}


def without_package_members(node: dict[str, Any]) -> dict[str, Any]:
    """The digester also lists what is declared `package`, which no other program can name."""
    for key in node.keys() & {"children", "accessors"}:
        node[key] = [child for child in node[key] if not child.get("isInternal")]
    return node


def dump(checkout: Path, module: str, output: Path) -> None:
    folder = compiled(checkout, [f"{module}.swiftmodule"])[0].parent
    maps = [*folder.glob("*.modulemap"), *checkout.glob("Sources/*/module.modulemap")]
    clang = [word for path in maps for word in ("-Xcc", f"-fmodule-map-file={path}")]
    options = ["-module", module, "-I", str(folder), "-abort-on-module-fail", "-o", str(output)]
    subprocess.check_call(["swift", "api-digester", "-dump-sdk", *options, *clang])
    output.write_text(json.dumps(json.loads(output.read_text(), object_hook=without_package_members)))


def breaks(released: Path, module: str) -> list[str]:
    before, now, report = (released / f"{module}.{ending}" for ending in ("before.json", "now.json", "txt"))
    dump(released, module, before)
    dump(ROOT, module, now)
    inputs = ["-input-paths", str(before), "-input-paths", str(now)]
    subprocess.check_call(["swift", "api-digester", "-diagnose-sdk", *inputs, "-o", report])
    # The report has a comment for each kind of change, and a line for each change.
    return [
        f"{module}: {line}" for line in report.read_text().splitlines() if line and not line.startswith("/*")
    ]


def main(commit: str) -> None:
    if platform.system() != "Linux":
        sys.exit(subprocess.call(["swift", "package", "diagnose-api-breaking-changes", commit], cwd=ROOT))
    findings = []
    with tempfile.TemporaryDirectory() as folder:
        released = Path(folder)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
        before, now = system_libraries(released), system_libraries(ROOT)
        for product in before:
            if product not in now:
                findings.append(f"The product {product} is gone.")
                continue
            findings += [f"{product} now links {name}." for name in now[product] - before[product]]
            findings += breaks(released, product)
    if findings:
        sys.exit("\n".join([*findings, f"A program written against {commit} may no longer build."]))
    print(f"The {len(before)} libraries of {commit} keep their API.")


if __name__ == "__main__":
    main(os.environ["RELEASED"])
