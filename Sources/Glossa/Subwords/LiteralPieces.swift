/// Pieces such as `[SEP]` that are found in a text as they stand, the leftmost and then the longest first.
struct LiteralPieces: Sendable {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  private struct Literal {
    let bytes: [UInt8]
    let id: UInt32
    let stripsLeft: Bool
    let stripsRight: Bool
  }

  private var byFirstByte = [[Literal]](repeating: [], count: 256)

  /// A piece that strips a side also stands for the white space there.
  mutating func insert(_ bytes: [UInt8], id: UInt32?, stripsLeft: Bool = false, stripsRight: Bool = false) {
    guard let first = bytes.first.map(Int.init), let id else { return }
    let literal = Literal(bytes: bytes, id: id, stripsLeft: stripsLeft, stripsRight: stripsRight)
    let place = byFirstByte[first].firstIndex { $0.bytes.count < bytes.count }
    byFirstByte[first].insert(literal, at: place ?? byFirstByte[first].count)
  }

  /// Calls `body` with each literal and its id, and with each stretch between them, which may be empty.
  func split(_ text: Bytes, _ body: (Bytes, UInt32?) -> Void) {
    var start = 0
    var position = 0
    while position < text.count {
      let rest = text.part(position..<text.count)
      guard let match = byFirstByte[Int(rest[0])].first(where: { rest.starts(with: $0.bytes) }) else {
        position += 1
        continue
      }
      let end = match.stripsLeft ? text.endWithoutWhitespace(of: start..<position) : position
      body(text.part(start..<end), nil)
      body(rest.part(0..<match.bytes.count), match.id)
      position += match.bytes.count
      if match.stripsRight { position = text.endOfRun(from: position) { ScalarTraits($0).isWhitespace } }
      start = position
    }
    body(text.part(start..<position), nil)
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// Where the scalars from `start` on stop being members.
  func endOfRun(from start: Int, of isMember: (Unicode.Scalar) -> Bool) -> Int {
    var position = start
    while position < count {
      let (value, end) = scalar(at: position)
      guard isMember(value) else { break }
      position = end
    }
    return position
  }

  func endWithoutWhitespace(of range: Range<Int>) -> Int {
    let trimmed = trimming(range)
    return trimmed.isEmpty ? range.lowerBound : trimmed.upperBound
  }
}
