extension TagScheme {
  /// Tags that corpora use for "nothing here", in capitals.
  private static let usualOutsideTags: Set = [
    "O", "_", "NONE", "-", "0", "", "OTHER", "OUT", "OUTSIDE", "NULL", "NIL", "NA", "N/A",
  ]

  /// The share of tokens that an outside tag must have where no prefix gives spans away. Some sets of
  /// parts of speech have `NONE` or `O` as one tag among many.
  private static let leastOutsideShare = 0.3

  /// Creates the scheme that a corpus's tags follow.
  ///
  /// - Parameters:
  ///   - sentences: The tags of each sentence.
  ///   - kind: The scheme's family, where it is known.
  ///   - outsideTag: The tag of tokens outside every span, where it is known. It implies spans.
  public init(detectingIn sentences: some Collection<[String]>, kind: Kind? = nil, outsideTag: String? = nil)
  {
    let counts = Self.counts(ofTagsIn: Array(sentences))
    let byFrequency = counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    let outside = outsideTag ?? byFrequency.first { Self.usualOutsideTags.contains($0.uppercased()) }
    let insideTags = byFrequency.filter { $0 != outside }
    let prefixed = insideTags.compactMap(PrefixedTag.init)

    func detectedKind() -> Kind {
      if Self.areSpanPrefixes(prefixed, amongTagCount: insideTags.count) {
        if prefixed.contains(where: \.position.closesSpan) { return .bilou }
        return Self.opensSpansWithBegin(sentences, outsideTag: outside ?? "O") ? .iob2 : .iob1
      }
      guard let outside else { return .plain }
      let share = Double(counts[outside] ?? 0) / Double(max(counts.values.reduce(0, +), 1))
      return outsideTag != nil || share >= Self.leastOutsideShare ? .bare : .plain
    }

    let kind = kind ?? detectedKind()
    switch kind {
    case .plain: self.init(.plain)
    case .bare: self.init(.bare, outsideTag: outside ?? "O")
    case .iob1, .iob2, .bilou:
      self.init(kind, outsideTag: outside ?? "O", prefixes: SpanPrefixes(of: kind, seenIn: prefixed))
    }
  }

  /// How often each tag occurs.
  package static func counts(ofTagsIn sentences: [[String]]) -> [String: Int] {
    // Bytes are hashed several times as fast as strings.
    var spellings = StringTable.Builder()
    var counts: [(tag: String, count: Int)] = []
    for tag in sentences.joined() {
      let number = Int(spellings.insert(tag))
      if number == counts.count { counts.append((tag, 0)) }
      counts[number].count += 1
    }
    return Dictionary(counts, uniquingKeysWith: +)
  }

  /// Lone letters such as `S`, `M` and `L` may be plain tags, so they count only beside `B` and nothing else.
  private static func areSpanPrefixes(_ prefixed: [PrefixedTag], amongTagCount count: Int) -> Bool {
    let labeled = prefixed.filter { !$0.label.isEmpty }
    if labeled.isEmpty { return prefixed.count == count && prefixed.contains { $0.letter == "B" } }
    // Every scheme has a way to open a span, so a lone "E-MAIL" is a label.
    return labeled.count * 2 > count && labeled.contains { $0.position != .last }
  }

  /// Whether most of the spans that tell IOB2 from IOB1 start with `B-`.
  private static func opensSpansWithBegin(_ sentences: some Collection<[String]>, outsideTag: String) -> Bool
  {
    let scheme = TagScheme(.iob2, outsideTag: outsideTag)
    var balance = 0
    for tags in sentences {
      var previous: TagSpan?
      for span in scheme.spans(in: tags) {
        defer { previous = span }
        guard !span.followsTwin(previous) else { continue }
        balance += scheme.meaning(of: tags[span.tokens.lowerBound])?.position == .first ? 1 : -1
      }
      if abs(balance) >= decisiveSpanCount { break }
    }
    return balance >= 0
  }

  private static let decisiveSpanCount = 1000
}
