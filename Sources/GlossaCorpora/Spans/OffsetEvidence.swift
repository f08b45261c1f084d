import Glossa

/// How well the spans of one file fit under each reading of their offsets.
///
/// A span fits if it covers the text that the tool recorded or, where there is none, if both its ends are
/// edges of words.
struct OffsetEvidence {
  private struct Tally {
    var fitCount = 0
    var outsideCount = 0

    var score: Int { fitCount - 2 * outsideCount }
  }

  /// How many rows are tried of each kind of text. One emoji late in a file can still settle the unit.
  private static let sampleSize = 100

  /// The readings that the options leave open, the presumed one first.
  private let readings: [OffsetReading]
  private var tallies: [Tally]
  private var sampledCounts: [TextTraits: Int] = [:]
  private var spanCount = 0
  private var hasTokens = false

  init(presumed: OffsetReading, options: ReadingOptions) {
    var first = presumed
    first.end = options.spanEnd ?? presumed.end
    switch options.offsetUnit {
    case .codePoints: first.unit = .codePoints
    case .utf16: first.unit = .utf16
    case .utf8: first.unit = .utf8
    case nil: break
    }
    let allowed = OffsetReading.all.filter { reading in
      (options.offsetUnit == nil || reading.unit == first.unit)
        && (options.spanEnd == nil || reading.end == first.end && reading.origin == 0)
    }
    readings = ([first] + allowed).distinct
    tallies = readings.map { _ in Tally() }
  }

  mutating func add(_ row: DataRow, traits: TextTraits) {
    guard let spans = row.offsetSpans, sampledCounts[traits, default: 0] < Self.sampleSize else { return }
    sampledCounts[traits, default: 0] += 1
    spanCount += spans.count
    hasTokens = hasTokens || row.tokens != nil
    var known: [OffsetReading: Tally] = [:]
    for index in readings.indices {
      let reading = readings[index].simplified(for: traits)
      let tally = known[reading] ?? Self.tally(of: spans, at: reading.ranges(in: row), in: row.text)
      known[reading] = tally
      tallies[index].fitCount += tally.fitCount
      tallies[index].outsideCount += tally.outsideCount
    }
  }

  /// The reading that fits best, and then any others that fit as well and are as likely.
  ///
  /// People mark parts of words, and stray spaces. So a reading with other ends than presumed, or in words, has
  /// to fit four spans in five where the presumed ends do not, and miss a third as many at most.
  var bestReadings: [OffsetReading] {
    let presumed = readings[0]
    let usual = best {
      $0.end == presumed.end && $0.origin == 0 && ($0.unit == .words) == (presumed.unit == .words)
    }
    let usualCount = usual.first.map { tallies[$0].fitCount } ?? 0
    func isConvincing(_ indices: [Int]) -> Bool {
      guard let count = indices.first.map({ tallies[$0].fitCount }) else { return false }
      let missCount = spanCount - count
      let usualMissCount = spanCount - usualCount
      return 5 * missCount <= spanCount && 5 * usualMissCount > spanCount && usualMissCount >= 3 * missCount
    }
    let inCharacters = best { $0.unit != .words }
    if isConvincing(inCharacters) { return [readings[inCharacters[0]]] }
    // Any offsets that stay inside the text fit as words, so a few of them prove nothing.
    let inWords = best { $0.unit == .words && $0.origin == 0 && $0.end != .length }
    if isConvincing(inWords), tallies[inWords[0]].outsideCount == 0, hasTokens || spanCount >= 5 {
      return inWords.map { readings[$0] }
    }
    // A file that names its unit is believed, and UTF-8 is too rare to raise a doubt.
    let equals = usual.map { readings[$0] }
    return equals.prefix(1) + equals.dropFirst().filter { $0.unit != .utf8 && presumed.unit != .utf16 }
  }

  /// The positions of the readings with the highest score, among those that `isIncluded` accepts.
  private func best(where isIncluded: (OffsetReading) -> Bool) -> [Int] {
    let included = readings.indices.filter { isIncluded(readings[$0]) }
    let top = included.map { tallies[$0].score }.max()
    return included.filter { tallies[$0].score == top }
  }

  private static func tally(of spans: [OffsetSpan], at ranges: [Range<Int>?], in text: String) -> Tally {
    text.withBytes { bytes in
      var tally = Tally()
      for (span, range) in zip(spans, ranges) {
        guard let range else {
          tally.outsideCount += 1
          continue
        }
        let fits = span.text.map { bytes.holds($0, at: range) } ?? bytes.hasWholeWords(at: range)
        if fits { tally.fitCount += 1 }
      }
      return tally
    }
  }
}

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
  fileprivate func hasWholeWords(at range: Range<Int>) -> Bool {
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
