import Glossa

/// An encoder with the vectors that it has given so far. A trainer's copies share one, so that folds, learning
/// curves and refits embed each text once.
final class EmbeddingCache: Sendable {
  let source: CachedEncoder
  /// Keyed by UTF-8, since an encoder may tell apart strings that Swift calls equal.
  private let known = Locked<[[UInt8]: StoredArray<Float>]>([:])

  init(_ source: CachedEncoder) { self.source = source }

  var encoder: TextEncoder { source.encoder }
  var diskCache: VectorCache? { source.cache }

  /// Each text's vector, as a transfer classifier reads it.
  func vectors(of texts: [String], markup: Markup, monitor: ProgressMonitor) throws -> [StoredArray<Float>] {
    let keys = texts.map { Array(markup.removed(from: $0).utf8) }
    // Folds that run at once wait here, rather than embed the same texts side by side.
    return try known.withLock { known in
      var seen = Set<[UInt8]>()
      let missing = keys.filter { known[$0] == nil && seen.insert($0).inserted }
      let rows = try source.vectors(of: missing.map { String(decoding: $0, as: UTF8.self) }, monitor: monitor)
        .stored
      for (index, key) in missing.enumerated() {
        known[key] = rows.part(index * encoder.dimension..<(index + 1) * encoder.dimension)
      }
      return keys.compactMap { known[$0] }
    }
  }
}
