import GlossaWorkflows

/// The options that widen, copy or bound a trainer's choice of settings.
struct SearchOptions {
  @Flag("--tune", help: "Search more settings on held-out data, and keep the best.") var tunes
  @Option(
    "--metric", "NAME", help: "What --tune makes best, such as macro_f1; by default the headline figure.")
  var metric: String? = nil
  @Option(
    "--trials", "N", help: "End --tune after N trials, repeatably; by default 30.",
    limits: 1...Double.infinity)
  var trials: Int? = nil
  @Option(
    "--seconds", "S", help: "Fit finetune into S seconds, or start no trial of --tune after them.",
    limits: 0...Double.infinity)
  var seconds: Double? = nil
  @Option("--like", "MODEL", help: "Train with this model's settings, and record it as the parent.")
  var parent: String? = nil
  @Option("--max-size", "SIZE", help: "Prune and quantize to fit a size, such as 1MB.") var maximumSize:
    ByteCount? = nil

  func settings() throws -> SearchSettings {
    let tuning = try Tuning(isAsked: tunes, metric: metric, trials: trials, seconds: seconds)
    return SearchSettings(like: parent, tuning: tuning, maximumSize: maximumSize?.bytes)
  }
}
