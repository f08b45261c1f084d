"""Measures what `--max-size` costs models that hold an encoder. It downloads the encoders.

Usage: small_encoders.py GLOSSA CORPORA [few_shots] [english] [multilingual] [tagger] [finetune] [cold_start]
"""

from harness import Workbench, headline, print_header, print_row, run_parts


def measure(
    bench: Workbench,
    corpus: str,
    split: str,
    limits: list[str | None],
    kind: str = "classifier",
    algorithm: str = "transfer",
) -> None:
    """A row for each limit, where None is no limit."""
    columns = ("Limit", "File", "Layers, tuned", "Pieces", "Estimate", "Test", "CPU ms an example")
    print_header(f"{corpus}, {split}, {algorithm}", *columns)
    for limit in limits:
        options = ["--algorithm", algorithm, *(["--max-size", limit] if limit else [])]
        bench.train(kind, bench.split(corpus, split), *options)
        model = bench.run("inspect", bench.model, "--json").json
        test = bench.run("evaluate", bench.model, bench.split(corpus, "test"), "--json")
        encoder = model["encoder"]
        print_row(
            limit or "None",
            f"{model['byte_count'] / 1e6:.1f} MB",
            f"{encoder['layer_count']}, {encoder['tuned_layer_count']}",
            f"{encoder['piece_count']:,}",
            f"{headline(model['validation']):.1f}",
            f"{headline(test.json):.2f}",
            f"{1000 * test.cpu_seconds / test.json['example_count']:.1f}",
        )


def few_shots(bench: Workbench) -> None:
    measure(bench, "banking77", "train-10-shot", [None, "25MB", "15MB"])


def english(bench: Workbench) -> None:
    for corpus in ("banking77", "clinc150", "tweeteval-emotion"):
        measure(bench, corpus, "train", [None, "25MB"])


def multilingual(bench: Workbench) -> None:
    measure(bench, "tweets-es", "train", [None, "50MB"])


def tagger(bench: Workbench) -> None:
    measure(bench, "wnut17", "train", [None, "25MB"], kind="tagger")


def finetune(bench: Workbench) -> None:
    measure(bench, "banking77", "train-10-shot", ["25MB", "12MB"], algorithm="finetune")


def cold_start(bench: Workbench) -> None:
    print_header("One prediction from a cold start", "Limit", "File", "Time", "Peak memory")
    for options in ([], ["--max-size", "25MB"]):
        bench.train(
            "classifier", bench.split("banking77", "train-10-shot"), "--algorithm", "transfer", *options
        )
        run = bench.run("predict", bench.model, "I still have not received my new card.", repeats=9)
        size = f"{bench.model.stat().st_size / 1e6:.1f} MB"
        print_row(
            options[-1] if options else "None", size, f"{1000 * run.seconds:.0f} ms", f"{run.peak_mb:.0f} MB"
        )


if __name__ == "__main__":
    run_parts(few_shots, english, multilingual, tagger, finetune, cold_start)
