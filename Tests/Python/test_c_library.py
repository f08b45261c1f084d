import os
import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def prefix(root, tmp_path_factory):
    path = tmp_path_factory.mktemp("prefix")
    subprocess.check_call([root / ".ci/install", root / ".build/release/glossa", path])
    return path


def compile_and_run(source, prefix):
    variables = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "glossa"], env=variables, text=True)
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-pthread", f"-Wl,-rpath,{prefix}/lib"]
    subprocess.check_call(["cc", *strict, source, *flags.split(), "-o", "program"])
    return subprocess.run(["./program"], env={}, capture_output=True, text=True, check=False, timeout=300)


def test_the_guides_example(root, prefix):
    guide = (root / "Notebooks-free-docs/c.md").read_text()
    Path("example.c").write_text(re.search(r'(?ms)^```c title="example.c"\n(.*?)^```', guide)[1])
    result = compile_and_run("example.c", prefix)
    assert result.returncode == 0, result.stderr
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["estimated", "positive", "negative"]


def test_the_contract_holds_and_nothing_is_printed(prefix):
    result = compile_and_run(Path(__file__).with_name("contract.c"), prefix)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="It reads ELF.")
def test_it_exports_its_header_and_needs_only_the_system(prefix):
    library = prefix / "lib/libglossa.so"
    symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
    declared = re.findall(r"(glossa_\w+)\(", (prefix / "include/glossa.h").read_text())
    assert sorted(line.split()[-1] for line in symbols.splitlines()) == sorted(declared)
    needs = re.findall(r"NEEDED\s+(\S+)", subprocess.check_output(["objdump", "-p", library], text=True))
    assert all(re.match(r"ld-linux|lib(c|m|dl|rt|util|pthread|gcc_s)\.so", name) for name in needs), needs


def test_uninstalling_leaves_no_file(root, prefix):
    subprocess.check_call([root / ".ci/install", "--remove", prefix])
    assert [path for path in prefix.rglob("*") if not path.is_dir()] == []
