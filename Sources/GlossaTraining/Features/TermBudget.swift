import Glossa

/// The bytes of a classifier's file, of which most go to its terms and their rows of weights.
struct TermBudget {
  /// The most that the file may take.
  let limit: Int
  /// What it takes whatever its terms are.
  let reserve: Int
  /// What one term's weights take.
  let rowSize: Int
  let labelCount: Int

  /// What the header may take: settings, scores, metadata, and each label with its counts and threshold.
  static func headerSize(naming words: [String]) -> Int {
    6_000 + words.reduce(0) { $0 + 3 * $1.utf8.count + 32 }
  }

  /// No more terms than this can fit.
  var mostTerms: Int { max(0, limit - reserve) / (rowSize + 12) }

  func size(with vocabulary: Vocabulary) -> Int {
    reserve + vocabulary.component.byteCount + vocabulary.count * (rowSize + 1)
  }

  /// As many of the terms as fit, taken in the order of `ranking`.
  func largestPart(of whole: Vocabulary, ranking: [Int]) throws -> Vocabulary {
    func vocabulary(_ count: Int) -> Vocabulary { whole.keeping(ranking.prefix(count)) }

    let fewest = min(ranking.count, max(20, 2 * labelCount))
    guard size(with: vocabulary(fewest)) <= limit else {
      throw GlossaError(
        "no model of \(labelCount.counted("label")) fits in \(limit.asFileSize)",
        remedy: "Give \(setting: "maximumSize", "\(size(with: vocabulary(fewest)) / 1000 + 2)kB") or more.")
    }
    let most = min(ranking.count, limit / (rowSize + 12))
    let step = max(1, most / 256)
    let steps = (0..<max(0, most - fewest) / step).partitionPoint {
      size(with: vocabulary(fewest + ($0 + 1) * step)) > limit
    }
    return vocabulary(fewest + steps * step)
  }
}
