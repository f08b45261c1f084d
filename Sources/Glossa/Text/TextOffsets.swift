// Both converters walk from the last place that they were asked for, so places in order take linear time.

/// Turns UTF-8 offsets into a string's indices.
package struct UTF8Offsets {
  private let text: String
  private var last: (offset: Int, index: String.Index)

  package init(in text: String) {
    self.text = text
    last = (0, text.startIndex)
  }

  package mutating func index(_ offset: Int) -> String.Index {
    last = (offset, text.utf8.index(last.index, offsetBy: offset - last.offset))
    return last.index
  }

  package mutating func range(_ offsets: Range<Int>) -> Range<String.Index> {
    index(offsets.lowerBound)..<index(offsets.upperBound)
  }
}

/// Turns a string's indices into counts of code points, which is how JSON output gives offsets.
package struct CodePointOffsets {
  private let text: String
  private var last: (offset: Int, index: String.Index)

  package init(in text: String) {
    self.text = text
    last = (0, text.startIndex)
  }

  package mutating func offset(_ index: String.Index) -> Int {
    last = (last.offset + text.unicodeScalars.distance(from: last.index, to: index), index)
    return last.offset
  }

  package mutating func range(_ range: Range<String.Index>) -> Range<Int> {
    offset(range.lowerBound)..<offset(range.upperBound)
  }
}
