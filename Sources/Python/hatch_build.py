"""Compiles Glossa when its wheel is built, and puts the library and the command in it."""

import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def platform_tag() -> str:
    """What is built needs only the system's own libraries, as new as this machine's."""
    if sys.platform == "darwin":
        return f"macosx_14_0_{platform.machine()}"
    name, version = platform.libc_ver()
    system = f"manylinux_{version.replace('.', '_')}" if name == "glibc" else "linux"
    return f"{system}_{platform.machine()}"


class NativeFiles(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.staging = TemporaryDirectory()
        prefix = Path(self.staging.name)
        checkout = Path(self.root).parents[1]
        subprocess.check_call(["make", "install", f"PREFIX={prefix}", "DESTDIR="], cwd=checkout)
        library = "libglossa.dylib" if sys.platform == "darwin" else "libglossa.so"
        build_data["force_include"][str((prefix / "lib" / library).resolve())] = f"glossa/{library}"
        build_data["force_include"][str(prefix / "share/doc/glossa/NOTICES")] = "glossa/NOTICES"
        build_data["shared_scripts"][str(prefix / "bin/glossa")] = "glossa"
        build_data["pure_python"] = False
        # The library is loaded through ctypes, so one wheel serves every version of Python.
        build_data["tag"] = f"py3-none-{platform_tag()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()
