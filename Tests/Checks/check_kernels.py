"""Holds the kernels of dense layers to their portable twins: this processor's, and Arm's under qemu.

Only C is compiled, so it takes seconds. With `time`, it prints this processor's speeds instead.
Usage: check_kernels.py [GLOSSA] [time]
"""

import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from runner import ROOT

KERNELS = ROOT / "Sources/CKernels"
SOURCES = [
    ROOT / "Tests/Checks/dense_kernels.c",
    KERNELS / "quantized_kernels.c",
    KERNELS / "neural_kernels.c",
]
# An Arm processor from before the dot product instructions, and one with them, and the kernel that each must choose.
ARM_PROCESSORS = {"cortex-a53": "8 bits: NEON", "neoverse-n1": "8 bits: NEON with dot products"}


def build(program: Path, *flags: str) -> Path:
    subprocess.check_call(
        ["clang", "-O2", *flags, f"-I{KERNELS / 'include'}", *SOURCES, "-lm", "-o", program]
    )
    return program


def check(processor: str, *command: str | Path) -> list[str]:
    """The kernels that agreed with their twins, the fastest first."""
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{processor}: {result.stdout}")
    kernels = result.stdout.splitlines()
    print(f"{processor}: {'; '.join(kernels)}")
    return kernels


def main(folder: Path) -> None:
    if "time" in sys.argv[1:]:
        print("| Kernel | Billion operations a second |\n|---|---|", flush=True)
        subprocess.check_call([build(folder / "native"), "time"])
        return
    check("This processor", build(folder / "native"))
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return
    subprocess.check_call(
        [ROOT / ".ci/provide", "qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"]
    )
    program = build(folder / "arm", "--target=aarch64-linux-gnu", "-fuse-ld=lld", "-static")
    for processor, fastest in ARM_PROCESSORS.items():
        kernels = check(processor, "qemu-aarch64", "-cpu", processor, program)
        if kernels[0] != fastest or "16 bits: NEON" not in kernels:
            sys.exit(f"{processor} does not run the kernels that it should.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
