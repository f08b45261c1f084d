import CKernels
import GlossaWorkflows

/// What `glossa` says of itself as a whole.
enum Overview {
  static let version = Release.version
  static let summary =
    "Glossa trains text classifiers and word taggers, measures them, and writes model files."
  static let examples = [
    "glossa train classifier reviews.csv -o Sentiment.glossa",
    "glossa predict Sentiment.glossa \"A quiet triumph.\"",
    "glossa evaluate Sentiment.glossa held-out.csv --report report.html",
  ]

  static func printHelp(to console: Console) {
    console.print("\(summary)\n\n\("Usage:", .bold) glossa COMMAND [ARGUMENTS]")
    for group in commandGroups {
      console.print("\n\(group.title + ":", .bold)")
      console.printDefinitions(group.summaries, termWidth: 17)
    }
    console.print("\n\("Examples:", .bold)")
    console.print(lines: examples.map { "  " + $0 })
    console.print("\n`glossa COMMAND --help` explains a command.")
  }

  static func printVersion(to console: Console, verbose: Bool) {
    console.print("glossa \(version) (model format \(ModelFile.currentFormatVersion))")
    guard verbose else { return }
    console.print("BLAS: \(BLAS.description)")
    console.print("Vector kernels: \(glossa_has_avx2() ? "AVX2 and FMA" : "portable")")
    console.print("Threads: \(Parallel.threadCount)")
  }
}
