import Glossa

/// A corpus's tags as states of a lattice.
struct TagEncoding {
  private typealias State = TagStates.State

  /// The state of a held-out token whose tag the training data lacks.
  static let unknown = UInt32.max

  let states: TagStates
  /// The tags that the states can give, in order.
  let labels: [String]
  /// How often each label occurs in the training sentences.
  let labelCounts: [Int]
  /// How many spans each sentence has.
  let spanCounts: [Int]
  /// The state of every token, with the sentences end to end.
  private let truth: StoredArray<UInt32>
  private let numbering: Numbering

  /// Encodes the tags of `sentences`, with the states that the first `trainingCount` of them call for.
  ///
  /// - Parameter others: More taggings, whose states there must be too.
  init(_ sentences: [[String]], trainingCount: Int, scheme: TagScheme, others: [[String]] = []) throws {
    let spans = sentences.map(scheme.spans(in:))
    let counts = TagScheme.counts(ofTagsIn: Array(sentences.prefix(trainingCount)))
    let tags = Set(counts.keys).union(others.joined())
    states =
      scheme.marksSpans
      ? Self.states(
        for: spans.prefix(trainingCount) + others.map(scheme.spans(in:)), tags: tags, scheme: scheme)
      : TagStates(scheme: scheme, states: tags.sorted().map { State(label: $0) }, repeatableLabels: [])
    guard states.count <= TagStates.maximumCount else {
      throw GlossaError(
        "the data has \(Set(states.usualTags).count.grouped) different tags, which is more than a tagger can learn",
        remedy:
          "Check that \(setting: "tagColumn") names the tags. For lemmas, use \(setting: "LemmatizerTrainer")."
      )
    }
    let twins = states.repeatableLabels.filter { _ in scheme.kind == .iob1 }
    labels = Set(states.usualTags + twins.map { scheme.tag(at: .first, label: $0, touchingTwin: true) })
      .sorted()
    labelCounts = labels.map { counts[$0] ?? 0 }
    spanCounts = spans.map(\.count)

    numbering = Numbering(states)
    var truth: [UInt32] = []
    for (tags, spans) in zip(sentences, spans) { numbering.appendPath(of: tags, spans: spans, to: &truth) }
    self.truth = StoredArray(truth)
  }

  /// The states of one of the other taggings.
  func path(of tags: [String]) -> [UInt32] {
    var path: [UInt32] = []
    numbering.appendPath(of: tags, spans: states.scheme.spans(in: tags), to: &path)
    return path
  }

  /// The true states of a run of tokens. The memory is valid while this value lives.
  func path(over tokens: Range<Int>) -> UnsafeBufferPointer<UInt32> { .init(rebasing: truth.buffer[tokens]) }

  /// A state for each position that a label was seen in, or can take with the tags that were seen.
  private static func states(for sentences: ArraySlice<[TagSpan]>, tags: Set<String>, scheme: TagScheme)
    -> TagStates
  {
    var lengths: [String: Set<Int>] = [:]
    var repeatable: Set<String> = []
    for spans in sentences {
      for (index, span) in spans.enumerated() {
        lengths[span.label, default: []].insert(min(span.tokens.count, 3))
        if index > 0, span.followsTwin(spans[index - 1]) { repeatable.insert(span.label) }
      }
    }
    func hasState(_ label: String, at position: SpanPosition) -> Bool {
      let lengths = lengths[label] ?? []
      let isWritten = tags.contains(scheme.tag(at: position, label: label))
      switch position {
      case .only: return lengths.contains(1) || isWritten
      case .first, .last: return lengths != [1]
      case .middle: return lengths.contains(3) || (lengths != [1] && isWritten)
      }
    }
    let labels = lengths.keys.sorted()
    if scheme.kind == .iob2 || scheme.kind == .bilou { repeatable = Set(labels) }
    // Without the outside state, some sentences would have no path unless one-token spans can fill them.
    let needsOutside = tags.contains(scheme.outsideTag) || !repeatable.contains { hasState($0, at: .only) }
    // States that open spans stand together, and so do those that close them: kernels skip the rest in blocks.
    let inside = [SpanPosition.last, .only, .first, .middle].flatMap { position in
      labels.filter { hasState($0, at: position) }.map { State(label: $0, position: position) }
    }
    var states = inside
    if needsOutside {
      states.insert(State(label: scheme.outsideTag), at: inside.count { $0.position == .last })
    }
    return TagStates(scheme: scheme, states: states, repeatableLabels: repeatable.sorted())
  }
}

/// The way from tags to the numbers of their states.
private struct Numbering {
  private let ids: [TagStates.State: UInt32]
  private let outside: UInt32
  private let marksSpans: Bool

  init(_ states: TagStates) {
    ids = Dictionary(uniqueKeysWithValues: zip(states.states, UInt32(0)...))
    outside = states.outside.map(UInt32.init) ?? TagEncoding.unknown
    marksSpans = states.scheme.marksSpans
  }

  func appendPath(of tags: [String], spans: [TagSpan], to path: inout [UInt32]) {
    let start = path.count
    path += tags.lazy.map { marksSpans ? outside : ids[TagStates.State(label: $0)] ?? TagEncoding.unknown }
    for span in spans {
      for token in span.tokens {
        let state = TagStates.State(label: span.label, position: SpanPosition(of: token, in: span.tokens))
        path[start + token] = ids[state] ?? TagEncoding.unknown
      }
    }
  }
}
