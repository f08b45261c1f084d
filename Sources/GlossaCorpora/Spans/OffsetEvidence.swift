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
    let simplified = readings.map { $0.simplified(for: traits) }
    let ranges = Dictionary(uniqueKeysWithValues: simplified.distinct.map { ($0, $0.ranges(in: row)) })
    let texts = spans.indices.map { index in
      Self.text(of: spans[index], atOneOf: ranges.values.compactMap { $0[index] }, in: row.text)
    }
    let known = ranges.mapValues { Self.tally(of: texts, at: $0, in: row.text) }
    for index in readings.indices {
      let tally = known[simplified[index]] ?? Tally()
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
      $0.end == presumed.end && $0.origin == 0 && $0.unit.countsWords == presumed.unit.countsWords
        && !$0.widensLF
    }
    let usualCount = usual.first.map { tallies[$0].fitCount } ?? 0
    func isConvincing(_ indices: [Int]) -> Bool {
      guard let count = indices.first.map({ tallies[$0].fitCount }) else { return false }
      let missCount = spanCount - count
      let usualMissCount = spanCount - usualCount
      return 5 * missCount <= spanCount && 5 * usualMissCount > spanCount && usualMissCount >= 3 * missCount
    }
    let inCharacters = best { !$0.unit.countsWords }
    if isConvincing(inCharacters) { return [readings[inCharacters[0]]] }
    // Spans on a first line fit either way, so line ends need only mend several spans and leave few amiss.
    if let widened = best(where: { $0.widensLF }).first, tallies[widened].fitCount >= usualCount + 3,
      inCharacters.first == widened, spanCount - usualCount >= 3 * (spanCount - tallies[widened].fitCount)
    {
      return [readings[widened]]
    }
    // Any offsets that stay inside the text fit as words, so a few of them prove nothing.
    let inWords = best { $0.unit.countsWords && $0.origin == 0 && $0.end != .length }
    if isConvincing(inWords), tallies[inWords[0]].outsideCount == 0, hasTokens || spanCount >= 5 {
      return inWords.map { readings[$0] }.filter { $0.unit == readings[inWords[0]].unit }
    }
    // A file that names its unit is believed, and UTF-8 is too rare to raise a doubt.
    let equals = usual.map { readings[$0] }
    return equals.prefix(1)
      + equals.dropFirst().filter { $0.unit != .utf8 && $0.unit != .wordsAndMarks && presumed.unit != .utf16 }
  }

  /// The positions of the readings with the highest score, among those that `isIncluded` accepts.
  private func best(where isIncluded: (OffsetReading) -> Bool) -> [Int] {
    let included = readings.indices.filter { isIncluded(readings[$0]) }
    let top = included.map { tallies[$0].score }.max()
    return included.filter { tallies[$0].score == top }
  }

  /// The span's recorded text, or else one of its other strings that stands where some reading puts the span.
  private static func text(of span: OffsetSpan, atOneOf ranges: [Range<Int>], in text: String) -> String? {
    if let recorded = span.text { return recorded }
    let strings = [span.quote, span.otherString, span.otherString == nil ? nil : span.label].compactMap { $0 }
    return text.withBytes { bytes in
      strings.first { string in ranges.contains { bytes[$0].elementsEqual(string.utf8) } }
    }
  }

  private static func tally(of recordedTexts: [String?], at ranges: [Range<Int>?], in text: String) -> Tally {
    text.withBytes { bytes in
      var tally = Tally()
      for (recorded, range) in zip(recordedTexts, ranges) {
        guard let range else {
          tally.outsideCount += 1
          continue
        }
        let fits = recorded.map { bytes.holds($0, at: range) } ?? bytes.hasWholeWords(at: range)
        if fits { tally.fitCount += 1 }
      }
      return tally
    }
  }
}
