/// Finds the bytes that are not UTF-8.
package enum UTF8Check {
  static func isValid(_ bytes: [UInt8]) -> Bool {
    bytes.withUnsafeBufferPointer { firstInvalid(in: $0, from: 0) == $0.count }
  }

  /// The position of the first byte from `start` on that begins no whole sequence, or `bytes.count`.
  package static func firstInvalid(in bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
    var position = start
    while position < bytes.count {
      position = bytes.firstNonASCII(from: position)
      while position < bytes.count, bytes[position] >= 0x80 {
        guard let length = sequenceLength(in: bytes, at: position) else { return position }
        position += length
      }
    }
    return position
  }

  /// The length of the well-formed sequence of several bytes at `position` (Unicode's table 3-7).
  static func sequenceLength(in bytes: Bytes, at position: Int) -> Int? {
    let lead = bytes[position]
    let length = (~lead).leadingZeroBitCount
    guard (0xC2...0xF4).contains(lead), position + length <= bytes.count else { return nil }
    let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
    let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
    guard bytes[position + 1] >= lowest, bytes[position + 1] <= highest,
      length < 3 || bytes[position + 2].isContinuation, length < 4 || bytes[position + 3].isContinuation
    else { return nil }
    return length
  }

  /// The length of `bytes` without a last sequence that the next block may complete.
  static func completeLength(of bytes: [UInt8]) -> Int {
    guard let lead = bytes.suffix(3).lastIndex(where: { !$0.isContinuation }) else { return bytes.count }
    return lead + (~bytes[lead]).leadingZeroBitCount > bytes.count ? lead : bytes.count
  }
}
