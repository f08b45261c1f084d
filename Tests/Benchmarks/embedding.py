"""Times `glossa embed` beside ONNX Runtime on one corpus, with the default encoder.

Usage: embedding.py GLOSSA [TEXTS.jsonl[.gz]]

Glossa's clock is the whole process, with reading the encoder and printing the vectors. ONNX Runtime's covers
tokenizing and running alone. It needs the packages in Tests/Checks/requirements.txt.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_TEXTS = ROOT.parent / "shared/corpora/classify/banking77/train.jsonl.gz"


def read_texts(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line)["text"] for line in data.splitlines()]


def run_glossa(glossa: str, path: Path) -> tuple[float, resource.struct_rusage]:
    subprocess.run([glossa, "embed", "Download the encoder first."], stdout=subprocess.DEVNULL, check=True)
    start = time.perf_counter()
    process = subprocess.Popen([glossa, "embed", "--input", str(path), "--quiet"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("glossa embed failed.")
    return time.perf_counter() - start, usage


def main(glossa: str, path: Path) -> None:
    # Glossa runs before the import, since a child's peak memory starts at its parent's size.
    seconds, usage = run_glossa(glossa, path)
    sys.path.append(str(ROOT / "Tests/Checks"))
    from reference_encoder import ReferenceEncoder

    texts, reference = read_texts(path), ReferenceEncoder(threads=os.cpu_count() or 1)
    start, cpu_start = time.perf_counter(), time.process_time()
    sequences = reference.piece_ids(texts)
    reference.embed(sequences)
    rows = [
        ("Glossa", seconds, usage.ru_utime + usage.ru_stime, usage),
        (
            "ONNX Runtime",
            time.perf_counter() - start,
            time.process_time() - cpu_start,
            resource.getrusage(resource.RUSAGE_SELF),
        ),
    ]

    tokens = sum(map(len, sequences))
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    print(f"{len(texts):,} texts, {tokens:,} tokens\n")
    print("| | Seconds | CPU seconds | Tokens a second | Peak memory |\n|---|---|---|---|---|")
    for name, wall, cpu, used in rows:
        megabytes = used.ru_maxrss * bytes_per_unit / 1e6
        print(f"| {name} | {wall:.1f} | {cpu:.1f} | {tokens / wall:,.0f} | {megabytes:.0f} MB |")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else DEFAULT_TEXTS)
