/// The text of an HTML fragment, with the way back to the fragment's offsets. Reuse one to save allocations.
///
/// Only the elements of HTML count as tags, so "<jo@example.org>" and "a <b" stay text. It takes linear time.
package struct HTMLText: Sendable {
  /// The text that `read` found.
  package private(set) var bytes: [UInt8] = []
  /// Each piece of markup: where it stood, and where its replacement stands in `bytes`.
  private var replacements: [(source: Range<Int>, text: Range<Int>)] = []

  package init() {}

  /// Reads `html`, and tells whether it had any markup. If it had none, `bytes` is left empty.
  package mutating func read(_ html: UnsafeBufferPointer<UInt8>) -> Bool {
    bytes.removeAll(keepingCapacity: true)
    replacements.removeAll(keepingCapacity: true)
    var copied = 0
    var bracket = html.position(of: "<", from: 0)
    var ampersand = html.position(of: "&", from: 0)
    while min(bracket, ampersand) < html.count {
      let start = min(bracket, ampersand)
      var next = start + 1
      if let found = bracket < ampersand
        ? HTMLSyntax(html).tag(at: start) : HTMLSyntax(html).reference(at: start)
      {
        bytes += html.part(copied..<start)
        let textStart = bytes.count
        bytes.append(utf8: found.text)
        replacements.append((start..<found.end, textStart..<bytes.count))
        copied = found.end
        next = found.end
      }
      if bracket < next { bracket = html.position(of: "<", from: next) }
      if ampersand < next { ampersand = html.position(of: "&", from: next) }
    }
    if !replacements.isEmpty { bytes += html.part(copied..<html.count) }
    return !replacements.isEmpty
  }

  /// The part of the HTML that a range of `bytes` came from, without the tags at its edges.
  package func source(of range: Range<Int>) -> Range<Int> {
    guard !range.isEmpty else { return source(ofByte: range.lowerBound).prefix(0) }
    return source(ofByte: range.lowerBound).lowerBound..<source(ofByte: range.upperBound - 1).upperBound
  }

  private func source(ofByte offset: Int) -> Range<Int> {
    let passed = replacements.indices.partitionPoint { replacements[$0].text.lowerBound > offset }
    guard passed > 0 else { return offset..<offset + 1 }
    let last = replacements[passed - 1]
    if last.text.contains(offset) { return last.source }
    let start = last.source.upperBound + offset - last.text.upperBound
    return start..<start + 1
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// The first place at or after `start` that holds an ASCII `mark`, or `count`.
  package func position(of mark: Unicode.Scalar, from start: Int) -> Int {
    guard start < count, let base = baseAddress,
      let found = memchr(base + start, Int32(mark.value), count - start)
    else { return count }
    return UnsafeRawPointer(found) - UnsafeRawPointer(base)
  }
}
