import Glossa
import GlossaCorpora

/// The examples of one partition, as lines of JSON with `text`, `labels` and perhaps `group`.
struct PartitionRows {
  private let lines: [StoredArray<UInt8>]

  init(_ bytes: StoredArray<UInt8>) {
    lines = bytes.buffer.split(separator: UInt8(ascii: "\n")).map { bytes.part($0.startIndex..<$0.endIndex) }
  }

  private init(lines: [StoredArray<UInt8>]) { self.lines = lines }

  var bytes: StoredArray<UInt8> {
    var bytes: [UInt8] = []
    for line in lines {
      bytes += line.buffer
      bytes.append(UInt8(ascii: "\n"))
    }
    return StoredArray(bytes)
  }

  /// An example for each line, whether or not it has a text and a label.
  func allExamples() throws -> [LabeledText] {
    try lines.map { line in
      let row = try JSONValue(parsing: line)
      let labels = row["labels"]?.array?.compactMap { $0.string?.trimmed }.filter { !$0.isEmpty } ?? []
      var example = LabeledText(text: row["text"]?.string ?? "", labels: labels.distinct)
      example.group = row["group"]?.string
      return example
    }
  }

  func examples() throws -> [LabeledText] { try allExamples().filter(\.isComplete) }

  /// Deals the rows into parts that are like random samples, but for keeping near-copies and groups together.
  func dealt(into count: Int) throws -> [PartitionRows] {
    let examples = try allExamples()
    var parts = [[StoredArray<UInt8>]](repeating: [], count: count)
    for (index, key) in PlacementKey.keys(of: examples).enumerated() {
      // Rows that will only be counted and left out would all have one key.
      parts[examples[index].isComplete ? Int(key % UInt64(count)) : index % count].append(lines[index])
    }
    return parts.map(PartitionRows.init(lines:))
  }

  /// The rows in an order that is like a random one, and does not depend on the order they came in.
  var settled: PartitionRows {
    let hashes = lines.map { line in
      var hasher = ContentHasher()
      line.withUnsafeBytes { hasher.combine(bytes: $0) }
      return hasher.value
    }
    return PartitionRows(lines: lines.indices.sorted { hashes[$0] < hashes[$1] }.map { lines[$0] })
  }
}

extension LabeledText {
  var hasText: Bool { !text.isBlank }
  var isComplete: Bool { hasText && !labels.isEmpty }
}

extension [LabeledText] {
  /// The first 5,000 texts, or as many as make two megabytes.
  var leadingTexts: [String] {
    var size = 0
    return prefix(5000).lazy.map(\.text).reduce(into: []) { texts, text in
      if size < 2_000_000 { texts.append(text) }
      size += text.utf8.count
    }
  }
}
