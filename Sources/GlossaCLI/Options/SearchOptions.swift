import Glossa
import GlossaEvaluation
import GlossaTraining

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
  @Option("--seconds", "S", help: "Start no trial of --tune after S seconds.", limits: 0...Double.infinity)
  var seconds: Double? = nil
  @Option("--like", "MODEL", help: "Train with this model's settings, and record it as the parent.")
  var parent: String? = nil
  @Option("--max-size", "SIZE", help: "Prune and quantize to fit a size, such as 1MB.") var maximumSize:
    ByteCount? = nil

  /// The search that was asked for. Its metric or either of its bounds is enough to ask.
  func tuning() throws -> Tuning? {
    guard tunes || metric != nil || trials != nil || seconds != nil else { return nil }
    return Tuning(metric: try metric.map(Metric.init(named:)), trials: trials, seconds: seconds)
  }
}
