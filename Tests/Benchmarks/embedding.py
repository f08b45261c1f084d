"""Times `glossa embed` beside ONNX Runtime on one corpus, with the default encoder whole and in 8 bits.

Usage: embedding.py GLOSSA [TEXTS.jsonl[.gz]]

Glossa's clock is the whole process, with reading the encoder and printing the vectors. ONNX Runtime's covers
tokenizing and running alone. Each runs in a process of its own. It needs the packages in Tests/Checks/requirements.txt.
"""

import gzip
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_TEXTS = ROOT.parent / "shared/corpora/classify/banking77/train.jsonl.gz"
# The first is the one that speeds are relative to.
PEERS = {"ONNX Runtime, 32 bits": "onnx/model.onnx", "ONNX Runtime, 8 bits": "onnx/model_quantized.onnx"}


def read_texts(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line)["text"] for line in data.splitlines()]


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: bytes


def timed(command: list[str], keeps_output: bool = False) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE if keeps_output else subprocess.DEVNULL)
    output = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6, output)


def run_peer(file: str, path: Path) -> None:
    """Prints ONNX Runtime's seconds, its CPU seconds, and the number of tokens."""
    sys.path.append(str(ROOT / "Tests/Checks"))
    from reference_encoder import ReferenceEncoder

    texts, reference = read_texts(path), ReferenceEncoder(threads=os.cpu_count() or 1, file=file)
    start, cpu_start = time.perf_counter(), time.process_time()
    sequences = reference.piece_ids(texts)
    reference.embed(sequences)
    print(
        json.dumps([time.perf_counter() - start, time.process_time() - cpu_start, sum(map(len, sequences))])
    )


def main(glossa: str, path: Path) -> None:
    timed([glossa, "embed", "Download the encoder first.", "--quiet"])
    embed = [glossa, "embed", "--input", str(path), "--quiet"]
    timings = {"Glossa, 16 bits": timed(embed), "Glossa, 8 bits": timed([*embed, "--quantize"])}
    for name, file in PEERS.items():
        timing = timed([sys.executable, __file__, "--peer", file, str(path)], keeps_output=True)
        timing.seconds, timing.cpu_seconds, tokens = json.loads(timing.output)
        timings[name] = timing

    print(f"{len(read_texts(path)):,} texts, {tokens:,} tokens\n")
    print(
        "| | Seconds | CPU seconds | Tokens a second | Peak memory | Times as fast |\n|---|---|---|---|---|---|"
    )
    baseline = timings[next(iter(PEERS))].seconds
    for name, run in timings.items():
        print(
            f"| {name} | {run.seconds:.1f} | {run.cpu_seconds:.1f} | {tokens / run.seconds:,.0f} "
            f"| {run.peak_mb:.0f} MB | {baseline / run.seconds:.2f} |"
        )


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        run_peer(sys.argv[2], Path(sys.argv[3]))
    else:
        main(sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else DEFAULT_TEXTS)
