"""A Debian 13 system in a folder, whose Swift 6.0.3 builds for 64-bit Arm Linux.

It takes about 5 GB in the user's cache, and is made once. Making and entering it need root.
"""

import json
import os
import subprocess
from pathlib import Path

from runner import CACHE, ROOT

SYSTEM = CACHE / "debian-13"
SYSROOT = SYSTEM / "sysroot"
TOOLS = "swiftlang swiftlang-dev git libstdc++-14-dev g++-aarch64-linux-gnu"
ARM_PACKAGES = """swiftlang libswiftlang libopenblas-pthread-dev libopenblas0-pthread libgfortran5 zlib1g zlib1g-dev
libyaml-0-2 libyaml-dev libevent-2.1-7t64 libevent-dev
libc6 libc6-dev libstdc++6 libstdc++-14-dev libgcc-s1 libgcc-14-dev"""
RESOURCES = "usr/libexec/swift/lib/swift"
DESTINATION = {
    "version": 1,
    "target": "aarch64-unknown-linux-gnu",
    "sdk": "/sysroot",
    "toolchain-bin-dir": "/usr/libexec/swift/bin",
    "extra-cc-flags": ["-fPIC"],
    "extra-cpp-flags": [],
    "extra-swiftc-flags": ["-sdk", "/sysroot", "-use-ld=lld", "-resource-dir", f"/sysroot/{RESOURCES}"],
}

INSTALL = f"""
export DEBIAN_FRONTEND=noninteractive
dpkg --add-architecture arm64
apt-get update -qq
apt-get install -y -qq --no-install-recommends {TOOLS} >/dev/null
apt-get clean
cd $(mktemp -d)
apt-get download -qq linux-libc-dev {" ".join(name + ":arm64" for name in ARM_PACKAGES.split())}
for package in *.deb; do dpkg-deb -x $package /sysroot; rm $package; done
cd /sysroot
ln -sfn usr/lib lib
ln -sfn ../libexec/swift/lib/swift usr/lib/swift
ln -sfn /usr/libexec/swift/lib/clang/17 {RESOURCES}/clang
ln -sfr usr/lib/aarch64-linux-gnu/openblas-pthread/libopenblas* usr/lib/aarch64-linux-gnu/
ln -sfr usr/include/aarch64-linux-gnu/openblas-pthread/*.h usr/include/aarch64-linux-gnu/
echo '{json.dumps(DESTINATION)}' > /arm.json
"""

# Swift finds its libraries through /proc. The mounts end with the command, since it has them to itself.
ENTER = """
mount -t proc proc "$1/proc"
mount --rbind /dev "$1/dev"
mkdir -p "$1/glossa"
mount --bind "$2" "$1/glossa"
exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh -ec "$3"
"""


def as_root(*command: str | Path) -> None:
    subprocess.check_call([*([] if os.geteuid() == 0 else ["sudo"]), *command])


def run_inside(script: str) -> None:
    """Runs a script in the system, where the checkout is /glossa."""
    as_root("unshare", "--mount", "sh", "-ec", ENTER, "sh", SYSTEM, ROOT, script)


def prepare() -> None:
    subprocess.check_call([ROOT / ".ci/provide", "debootstrap", "qemu-user"])
    if not (SYSTEM / "usr/bin/apt-get").exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        as_root("debootstrap", "--variant=minbase", "trixie", SYSTEM)
    stamp = CACHE / "debian-13.installed"
    if not (SYSTEM / "arm.json").exists() or not stamp.exists() or stamp.read_text() != INSTALL:
        run_inside(INSTALL)
        stamp.write_text(INSTALL)


def build() -> list[str]:
    """Builds what has changed since the last call, and returns the command that runs `glossa` under qemu."""
    prepare()
    run_inside(
        "cd /glossa && swift --version && swift build -c release -debug-info-format none"
        " --destination /arm.json --scratch-path /build --product glossa"
    )
    libraries = f"LD_LIBRARY_PATH={SYSROOT / RESOURCES / 'linux'}"
    return ["qemu-aarch64", "-L", str(SYSROOT), "-E", libraries, str(SYSTEM / "build/release/glossa")]
