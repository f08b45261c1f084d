import Glossa

extension DataRow {
  /// Gives a row that has only spans its tokens and their IOB2 tags.
  ///
  /// The tokens are the tokenizer's, except that one which a span's edge cuts is split there.
  package mutating func tagSpans() {
    guard tags == nil, let spans, !isDamaged else { return }
    var edges = spans.flatMap { [$0.range.lowerBound, $0.range.upperBound] }[...]
    var ranges: [Range<Int>] = []
    let text = text
    tokens = text.withBytes { bytes in
      for word in WordBreaks(bytes).words {
        var start = word.lowerBound
        while let edge = edges.first, edge < word.upperBound {
          edges.removeFirst()
          guard edge > start else { continue }
          ranges.append(start..<edge)
          note(
            .splitToken,
            "\(bytes.string(start..<edge).quoted()) | \(bytes.string((edge..<word.upperBound).prefix(200)).quoted())"
          )
          start = edge
        }
        ranges.append(start..<word.upperBound)
      }
      return ranges.map(bytes.string)
    }
    var next = 0
    let tagged = spans.compactMap { span -> TagSpan? in
      while next < ranges.count, ranges[next].lowerBound < span.range.lowerBound { next += 1 }
      let first = next
      while next < ranges.count, ranges[next].upperBound <= span.range.upperBound { next += 1 }
      if first == next { note(.emptySpan, span.label) }
      return first < next ? TagSpan(label: span.label, tokens: first..<next) : nil
    }
    tags = TagScheme(.iob2).tags(for: tagged, tokenCount: ranges.count)
    tokenRanges = ranges
  }

  /// The row's spans in its text: its own, or those that its tags mark under `scheme`.
  func markedSpans(scheme: TagScheme) -> (text: String, spans: [MarkedSpan]) {
    guard spans == nil, let tokens, let tags, tags.count == tokens.count else { return (text, spans ?? []) }
    let given = tokenRanges.flatMap { ranges in
      zip(ranges, ranges.dropFirst()).allSatisfy { $0.upperBound <= $1.lowerBound }
        && ranges.count == tokens.count ? ranges : nil
    }
    let ranges = given ?? TokenAlignment.ranges(ofJoined: tokens)
    let tagged =
      scheme.marksSpans
      ? scheme.spans(in: tags) : tags.indices.map { TagSpan(label: tags[$0], tokens: $0..<$0 + 1) }
    let spans = tagged.map {
      MarkedSpan(
        range: ranges[$0.tokens.lowerBound].lowerBound..<ranges[$0.tokens.upperBound - 1].upperBound,
        label: $0.label)
    }
    return (given == nil ? tokens.joined(separator: " ") : text, spans)
  }
}

extension [DataRow] {
  /// Gives tokens and tags to the rows that have only spans.
  mutating func tagSpans(noting log: WarningLog) {
    guard indices.contains(where: { self[$0].spans != nil && self[$0].tags == nil }) else { return }
    updateInParallel { $0.tagSpans() }
    for index in indices { log.takeNotes(of: &self[index]) }
  }
}

extension Concern {
  static let splitToken = Concern("split_token", "word", "split where a span starts or ends inside")
}
