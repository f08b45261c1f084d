import Glossa

/// Word vectors as word2vec, fastText and GloVe write them in text: on each line, a word and its numbers.
///
/// word2vec and fastText start with a line that counts the words and the numbers of each.
struct WordVectorFile {
  private typealias Bytes = UnsafeBufferPointer<UInt8>

  /// Past this many numbers, they are stored in 8 bits rather than 16.
  private static let largeCount = 1 << 24
  private static let remedy =
    "Give word vectors as plain text, with a word and then its numbers on each line, or an encoder's folder."

  private let bytes: StoredArray<UInt8>
  private let path: String

  init(_ bytes: StoredArray<UInt8>, path: String) {
    self.bytes = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? bytes.part(3..<bytes.count) : bytes
    self.path = path
  }

  /// Of a word that is listed twice, the first vector is kept, as word2vec's own reader keeps it.
  func read(monitor: ProgressMonitor) throws -> WordVectors {
    defer { withExtendedLifetime(bytes) {} }
    if bytes.starts(with: [0x1F, 0x8B]) || bytes.starts(with: "PK\u{3}\u{4}".utf8) {
      throw GlossaError(
        "the word vectors are compressed", remedy: "Unpack them first.", file: path, kind: .model)
    }
    if bytes.prefix(4096).contains(0) { throw failure("this is a binary file", line: nil) }
    let (lines, dimension) = try rows()
    var words = StringTable.Builder()
    var values: [Float] = []
    for (index, line) in lines.enumerated() {
      if index % 4096 == 0 { try monitor.report("Reading word vectors", index, of: lines.count) }
      let count = words.count
      let word = try parse(line.bytes, number: line.number, dimension: dimension, appendingTo: &values)
      if words.insert(word) < count { values.removeLast(dimension) }
    }
    let precision: WeightMatrix.Precision = values.count > Self.largeCount ? .int8 : .int16
    return WordVectors(
      words: words.table(), vectors: WeightMatrix(values, columnCount: dimension, precision: precision))
  }

  /// The lines that hold vectors, and how many numbers each must have.
  private func rows() throws -> (lines: [(number: Int, bytes: Bytes)], dimension: Int) {
    var lines = bytes.buffer.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated()
      .filter { !$0.element.allSatisfy(Self.isSpace) }
      .map { (number: $0.offset + 1, bytes: Bytes(rebasing: $0.element)) }
    guard let first = lines.first else { throw failure("the file is empty", line: nil) }
    let fields = first.bytes.split(whereSeparator: Self.isSpace).map { String(decoding: $0, as: UTF8.self) }
    var dimension = fields.count - 1
    if fields.count == 2, let count = Int(fields[0]), let stated = Int(fields[1]) {
      lines.removeFirst()
      dimension = stated
      guard count == lines.count else {
        throw GlossaError(
          "it announces \(count.counted("word")) but holds \(lines.count.grouped)",
          remedy: "Copy the file again, or delete this line if you shortened it yourself.", file: path,
          line: first.number, kind: .model)
      }
    }
    guard !lines.isEmpty, (1...WeightMatrix.maximumColumnCount).contains(dimension) else {
      throw failure("this is not a word and its vector", line: first.number)
    }
    return (lines, dimension)
  }

  /// Returns a line's word. The numbers are read from the end, since some of GloVe's words hold spaces.
  private func parse(_ line: Bytes, number: Int, dimension: Int, appendingTo values: inout [Float]) throws
    -> Bytes
  {
    var end = line.count
    func skipSpaces() { while end > 0, Self.isSpace(line[end - 1]) { end -= 1 } }
    func takeField() -> Bytes {
      let fieldEnd = end
      while end > 0, !Self.isSpace(line[end - 1]) { end -= 1 }
      return Bytes(rebasing: line[end..<fieldEnd])
    }
    skipSpaces()
    values += repeatElement(0, count: dimension)
    for place in 1...dimension {
      let field = takeField()
      skipSpaces()
      guard end > 0 else {
        throw failure("it has \((place - 1).counted("number")) instead of \(dimension)", line: number)
      }
      let text = String(decoding: field, as: UTF8.self)
      guard let value = Float(text), value.isFinite else {
        throw failure("\(text.quoted(limit: 20)) is not a number", line: number)
      }
      values[values.count - place] = value
    }
    let word = Bytes(rebasing: line[..<end])
    let last = String(decoding: takeField(), as: UTF8.self)
    skipSpaces()
    if end > 0, Float(last) != nil {
      throw failure("it has more than \(dimension.counted("number"))", line: number)
    }
    return word
  }

  private static func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 || byte == 0x0D }

  private func failure(_ problem: String, line: Int?) -> GlossaError {
    GlossaError(problem, remedy: Self.remedy, file: path, line: line, kind: .model)
  }
}
