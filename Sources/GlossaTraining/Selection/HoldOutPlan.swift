import Glossa
import GlossaCorpora

/// Which examples to hold out, in order to choose a model's settings and to measure them.
///
/// Every kind of model is judged by such a plan. Its rows number the training examples, and then any that
/// were given for validation.
struct HoldOutPlan {
  /// How to hold out training examples, where none are given for validation.
  enum Design {
    /// The examples are too few to spare any.
    case nothing
    /// Cuts the examples into folds, and holds out as many of those as make about `heldOutCount` examples.
    case folds(Int, heldOutCount: Int = .max)
    /// Holds out one share of the examples.
    case share(Double)
  }

  /// The rows that the final model learns from.
  let trainingRows: [Int]
  /// What to train on and what to score. There are none if the examples are too few.
  let splits: [Splitter.Split]
  /// What the held-out examples are, in words.
  let source: String

  var isEmpty: Bool { splits.isEmpty }

  /// The rows that held-out scores are for, in their order.
  var heldOutRows: [Int] { splits.flatMap(\.heldOut) }

  /// - Parameter corpus: The training examples, then any validation examples.
  init(_ corpus: Corpus<some CorpusExample>, trainingCount: Int, design: Design, seed: UInt64) {
    trainingRows = Array(0..<trainingCount)
    guard trainingCount == corpus.count else {
      splits = [Splitter.Split(training: trainingRows, heldOut: Array(trainingCount..<corpus.count))]
      source = "the validation data"
      return
    }
    switch design {
    case .nothing:
      splits = []
      source = ""
    case .share(let fraction):
      let split = Splitter(corpus.examples, seed: seed).split(heldOutFraction: fraction)
      splits = split.heldOut.isEmpty ? [] : [split]
      source = "held-out training data"
    case .folds(let count, let heldOutCount):
      let folds = Splitter(corpus.examples, seed: seed).folds(count)
      let wanted = Double(min(trainingCount, heldOutCount)) * Double(folds.count) / Double(trainingCount)
      splits = folds.prefix(max(1, Int(wanted.rounded()))).filter { !$0.heldOut.isEmpty }
      let used = splits.count == folds.count ? "" : "\(splits.count) of "
      source = "\(used)\(folds.count) folds of the training data"
    }
  }
}
