import Glossa
import GlossaCorpora
import GlossaTraining

/// Unlabelled texts and their vectors, which are computed as they are needed. A text is known by its row.
///
/// Any number of threads may share a pool: one can embed piece after piece while others use what is ready.
package final class TextPool: Sendable {
  /// Short texts that share most of their words are near-copies only if their vectors are this close too, since
  /// one word can turn a meaning.
  private static let copySimilarity = 0.9

  /// The texts as the encoder reads them.
  package let texts: [String]
  package let encoder: CachedEncoder
  /// A row for each text, at length 1. It is written once, and only then marked as embedded.
  package let vectors: MatrixView

  /// Every row, in the order of embedding. It is random, so that the first pieces are a fair sample.
  private let order: [Int]
  private let isEmbedded: Locked<[Bool]>
  private let writing = Locked(())
  private let copies = Locked<(embeddedCount: Int, groups: [Int])?>(nil)

  package init(_ texts: [String], encoder: CachedEncoder) {
    self.texts = texts
    self.encoder = encoder
    vectors = MatrixView(rowCount: texts.count, columnCount: encoder.dimension)
    order = Array(texts.indices).shuffled(seed: 0)
    isEmbedded = Locked(Array(repeating: false, count: texts.count))
  }

  package var count: Int { texts.count }

  /// The rows whose vectors are ready, in order.
  package var embeddedRows: [Int] { isEmbedded.withLock { flags in flags.indices.filter { flags[$0] } } }
  package var embeddedCount: Int { isEmbedded.withLock { flags in flags.count { $0 } } }
  package var isComplete: Bool { embeddedCount == count }

  /// Embeds up to `count` more rows.
  package func embedMore(_ count: Int, monitor: ProgressMonitor = ProgressMonitor()) throws {
    try embed(Array(missing(among: order).prefix(count)), monitor: monitor)
  }

  package func embedAll(monitor: ProgressMonitor = ProgressMonitor()) throws {
    try embed(Array(texts.indices), monitor: monitor)
  }

  /// A copy of the vectors of `rows`, which are embedded if need be.
  package func vectors(ofRows rows: [Int], monitor: ProgressMonitor = ProgressMonitor()) throws -> MatrixView
  {
    try embed(rows, monitor: monitor)
    return vectors.gathering(rows)
  }

  /// For each row, the number of its set of equal texts and near-copies.
  ///
  /// - Complexity: O(total length of the texts) if rows were embedded since the last call, and else O(1).
  package func copyGroups() -> [Int] {
    copies.withLock { copies in
      let isReady = isEmbedded.withLock { $0 }
      let readyCount = isReady.count { $0 }
      if let copies, copies.embeddedCount == readyCount { return copies.groups }
      let groups = ExampleGroups.numbers(ofNearCopiesIn: texts) { [vectors] in
        isReady[$0] && isReady[$1] && BLAS.dot(vectors[$0], vectors[$1]) >= Self.copySimilarity
      }
      copies = (readyCount, groups)
      return groups
    }
  }

  private func missing(among rows: [Int]) -> [Int] {
    isEmbedded.withLock { flags in rows.filter { !flags[$0] } }
  }

  private func embed(_ rows: [Int], monitor: ProgressMonitor) throws {
    // Rows that are ready do not wait for a thread that is embedding others.
    guard !missing(among: rows).isEmpty else { return }
    try writing.withLock { _ in
      let wanted = Set(missing(among: rows)).sorted()
      try encoder.embed(wanted.map { texts[$0] }, into: { vectors[wanted[$0]] }, monitor: monitor)
      isEmbedded.withLock { flags in
        for row in wanted { flags[row] = true }
      }
    }
  }
}
