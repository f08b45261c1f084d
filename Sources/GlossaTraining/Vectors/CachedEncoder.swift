import Glossa

/// An encoder that looks each text up in a ``VectorCache`` before it embeds it. Its vectors have length 1.
///
/// The cache only saves time: whatever is missing from it, damaged, or cannot be stored is simply computed.
package final class CachedEncoder: Sendable {
  /// How many texts are embedded between two writes, and so the most work that a kill can lose.
  static let textsPerFile = 1024

  package let encoder: TextEncoder
  let cache: VectorCache?
  private let fingerprint: String
  private let contents = Locked(Contents())

  /// What the cache held when it was opened, and what has been added since.
  private struct Contents {
    var paths: [String] = []
    /// For each text's hash, its file's number times `textsPerFile`, plus its position in that file.
    var places: [UInt64: Int] = [:]
    var failure: GlossaError?

    mutating func add(_ path: String, keys: [UInt64]) {
      for (position, key) in keys.enumerated() { places[key] = paths.count * textsPerFile + position }
      paths.append(path)
    }
  }

  package init(_ encoder: TextEncoder, cache: VectorCache?) {
    self.encoder = encoder
    self.cache = cache
    fingerprint = cache == nil ? "" : Self.fingerprint(of: encoder)
    for path in cache?.paths(ofEncoder: fingerprint) ?? [] {
      let keys = VectorFile(path: path, dimension: dimension)?.keys ?? []
      contents.withLock { $0.add(path, keys: keys) }
    }
  }

  package var dimension: Int { encoder.dimension }

  /// Why vectors could not be stored, if some could not.
  package var failure: GlossaError? { contents.withLock { $0.failure } }

  /// A row for each text.
  package func vectors(of texts: [String], monitor: ProgressMonitor = ProgressMonitor()) throws -> MatrixView
  {
    let rows = MatrixView(rowCount: texts.count, columnCount: dimension)
    try embed(texts, into: { rows[$0] }, monitor: monitor)
    return rows
  }

  /// Fills the `vector` of each text's position. Equal texts are embedded once.
  package func embed(_ texts: [String], into vector: (Int) -> VectorView, monitor: ProgressMonitor) throws {
    let keys = texts.map(Self.key)
    let firsts = Dictionary(zip(keys, keys.indices)) { first, _ in first }
    let distinct = keys.indices.filter { firsts[keys[$0]] == $0 }
    let missing = load(distinct, keys: keys, into: vector)
    for start in stride(from: 0, to: missing.count, by: Self.textsPerFile) {
      let batch = Array(missing[start...].prefix(Self.textsPerFile))
      let computed = try encoder.textVectors(for: batch.map { texts[$0] }, unitLength: true) { done, total in
        let share = Double(done) / Double(max(1, total))
        try monitor.report("Embedding texts", start + Int(share * Double(batch.count)), of: missing.count)
      }
      let rows = MatrixView(reading: computed, columnCount: dimension)
      for (row, position) in batch.enumerated() { vector(position).assign(rows[row]) }
      store(rows, keys: batch.map { keys[$0] })
    }
    for (position, key) in keys.enumerated() {
      if let first = firsts[key], first != position { vector(position).assign(vector(first)) }
    }
  }

  /// Reads the vectors at `positions` that the cache has, and returns the other positions.
  private func load(_ positions: [Int], keys: [UInt64], into vector: (Int) -> VectorView) -> [Int] {
    let known = contents.withLock { $0 }
    let byFile = Dictionary(grouping: positions) { known.places[keys[$0]].map { $0 / Self.textsPerFile } }
    var missing: [Int] = []
    for (number, wanted) in byFile {
      guard let number, let file = VectorFile(path: known.paths[number], dimension: dimension) else {
        missing += wanted
        continue
      }
      let isSound = wanted.allSatisfy { position in
        let place = known.places[keys[position], default: 0] % Self.textsPerFile
        return file.read(vector(position), of: keys[position], at: place)
      }
      if isSound {
        file.markAsUsed()
      } else {
        unlink(known.paths[number])
        missing += wanted
      }
    }
    return missing.sorted()
  }

  private func store(_ vectors: MatrixView, keys: [UInt64]) {
    guard let cache, failure == nil else { return }
    do {
      let path = try cache.add(VectorFile.contents(keys: keys, vectors: vectors), ofEncoder: fingerprint)
      if let path { contents.withLock { $0.add(path, keys: keys) } }
    } catch {
      contents.withLock { $0.failure = error as? GlossaError }
    }
  }

  private static func key(of text: String) -> UInt64 {
    var hasher = ContentHasher()
    hasher.combine(text)
    return hasher.value
  }

  /// Covers the encoder's tokenizer and weights, and one vector, whose last bits tell builds and processors apart.
  private static func fingerprint(of encoder: TextEncoder) -> String {
    let record = TrainingRecord(algorithm: "", exampleCount: 0, labelCounts: [], dataFingerprint: "")
    var hasher = ContentHasher()
    hasher.combine(ModelFile(root: encoder.embedder.component, labels: [], training: record).fingerprint)
    encoder.vector(for: "The same text has the same vector.").withUnsafeBytes { hasher.combine(bytes: $0) }
    return hasher.fingerprint
  }
}
