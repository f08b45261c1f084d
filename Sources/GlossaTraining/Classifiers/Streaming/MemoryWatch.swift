import Glossa
import GlossaCorpora

/// Watches a corpus being read, and stops as soon as training on what has come could not fit in memory.
///
/// Training takes several times the memory of its texts, so this is long before the system would kill it.
package final class MemoryWatch {
  private let features: FeatureOptions
  private let room = SystemMemory.room
  private var rowCount = 0
  private var byteCount = 0

  package init(_ trainer: ClassifierTrainer) { features = trainer.features }

  package func add(_ batch: Corpus<LabeledText>) throws {
    try add(
      rowCount: batch.count, byteCount: batch.examples.reduce(0) { $0 + $1.text.utf8.count }, name: batch.name
    )
  }

  func add(rowCount: Int, byteCount: Int, name: String) throws {
    self.rowCount += rowCount
    self.byteCount += byteCount
    guard need > Double(room.byteCount) else { return }
    let budget = max(48, room.byteCount / 10 * 9 / 1_000_000)
    throw GlossaError(
      "training on all of this would take more memory than the \(room.byteCount.asFileSize) \(room.bound)",
      remedy:
        "Give \(setting: "maximumMemory", "\(budget)MB") to train from a temporary file, in that much memory.",
      file: name, kind: .system)
  }

  /// About the peak of training in memory: the texts, what is kept of each, and each occurrence of a term.
  private var need: Double {
    func lengthCount(_ range: ClosedRange<Int>) -> Double { range == 0...0 ? 0 : Double(range.count) }
    // Short texts get character n-grams, unless the options say otherwise.
    let usualCharacters = byteCount < 330 * rowCount ? 2...5 : 0...0
    let terms =
      0.15 * lengthCount(features.wordNGrams ?? 1...2) + 0.7
      * lengthCount(features.characterNGrams ?? usualCharacters)
    return Double(byteCount) * (1.1 + 13 * terms) + 700 * Double(rowCount)
  }
}
