"""Finds constants of type `Int` or `UInt` that need more than 32 bits, which watchOS does not give them.

No compiler for such a system runs on Linux, so this reads the compiler's intermediate code, where
`1 << 48` has become one number with a type and a place. Usage: check_int32.py
"""

import platform
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator

from runner import ROOT, compiled

LITERAL = re.compile(r"\s*(%\d+) = integer_literal \$Builtin\.Int64, (-?\d+)")
WRAPPER = re.compile(r"\s*%\w+ = struct \$(U?Int) \((%\d+)")
PLACE = re.compile(r'loc [^"]*"([^"]+)":(\d+)')
RANGES = {"Int": range(-(2**31), 2**31), "UInt": range(-(2**31), 2**32)}
# What is worked out from `Int.min` or `Int.max` shrinks with the type.
EXTREMES = {-(2**63), -(2**63) + 1, 2**63 - 2, *((2**63 - 1) // divisor for divisor in range(1, 1025))}
SAMPLE = """
let shifted = 1 << 48, wide: UInt64 = 1 << 48, largest = Int.max
func product() -> Int { 3 * 1024 * 1024 * 1024 }
func limited(_ count: Int) -> Int { min(count, 1 << 40) }
"""


def wide_constants(code: Iterable[str]) -> Iterator[str]:
    """Each with its line or, if it is a variable's first value, with the comment that names the variable."""
    values: dict[str, int] = {}
    owner = ""
    for line in code:
        if line.startswith("// ") and not line.startswith("// Isolation"):
            owner = line[3:].strip()
        elif line.startswith("sil"):
            values = {}
        elif literal := LITERAL.match(line):
            values[literal[1]] = int(literal[2])
        elif wrapper := WRAPPER.match(line):
            value = values.get(wrapper[2], 0)
            if value not in RANGES[wrapper[1]] and value not in EXTREMES:
                place = PLACE.search(line)
                yield f"{':'.join(place.groups()) if place else owner}: the {wrapper[1]} {value}"


def check_on_sample() -> None:
    """The intermediate code has no fixed form, so first make sure that it is understood."""
    command = ["swiftc", "-emit-sil", "-parse-as-library", "-Xllvm", "-sil-print-debuginfo", "-"]
    code = subprocess.check_output(command, input=SAMPLE, text=True).splitlines()
    if {int(finding.split()[-1]) for finding in wide_constants(code)} != {1 << 48, 3 << 30, 1 << 40}:
        sys.exit("This compiler's intermediate code is not understood.")


def main() -> None:
    if platform.system() != "Linux":
        print("Skipped: build for watchOS instead.")
        return
    check_on_sample()
    findings: set[str] = set()
    for path in compiled(ROOT, [f"{folder.name}.sil" for folder in ROOT.glob("Sources/Glossa*")]):
        with path.open(errors="replace") as code:
            findings.update(wide_constants(code))
    if findings:
        sys.exit("\n".join([*sorted(findings), "These need a 64-bit type, or `Int(clamping:)`."]))
    print("Every constant of type Int fits in 32 bits.")


if __name__ == "__main__":
    main()
