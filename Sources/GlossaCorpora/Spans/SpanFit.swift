import Glossa

extension Bytes {
  /// Whether `recorded` stands at `range`, but for letter case and white space, which tools do not keep.
  func holds(_ recorded: String, at range: Range<Int>) -> Bool {
    if self[range].elementsEqual(recorded.utf8) { return true }
    guard range.count <= 4 * recorded.utf8.count + 200 else { return false }
    func essence(_ text: String) -> String {
      // Label Studio records a line break as a backslash and an n.
      String(text.replacing("\\n", with: "").lowercased().unicodeScalars.filter { !$0.isPadding })
    }
    return essence(string(range)) == essence(recorded)
  }

  /// Whether `range` cuts no word, and has no white space at either end.
  func hasWholeWords(at range: Range<Int>) -> Bool {
    guard !range.isEmpty, let last = scalar(before: range.upperBound) else { return false }
    let first = scalar(at: range.lowerBound).value
    let next = range.upperBound < count ? scalar(at: range.upperBound).value : nil
    return !first.isPadding && !last.isPadding
      && !(first.joinsNeighbours && scalar(before: range.lowerBound)?.joinsNeighbours == true)
      && !(last.joinsNeighbours && next?.joinsNeighbours == true)
  }

  private func scalar(before position: Int) -> Unicode.Scalar? {
    self[..<position].lastIndex { !$0.isContinuation }.map { scalar(at: $0).value }
  }
}

extension Unicode.Scalar {
  /// Whether this is a letter or digit of a script that puts spaces between words.
  fileprivate var joinsNeighbours: Bool {
    if isASCII { return UInt8(value).isLetter || UInt8(value).isDigit }
    let isKana = (0x3040...0x30FF).contains(value)
    let isThaiOrLao = (0x0E00...0x0EFF).contains(value)
    return properties.isAlphabetic && !properties.isIdeographic && !isKana && !isThaiOrLao
  }
}
