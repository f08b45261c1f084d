/// The states of a tagger's lattice, and which may follow which.
///
/// Plain tags are their own states. Spans, in whatever scheme they came, get a state for each label and
/// position: that tags more accurately, and makes a span one path, whose probability the lattice knows.
package struct TagStates: Codable, Sendable {
  package struct State: Hashable, Codable, Sendable {
    package var label: String
    /// Nil for a plain tag and for the outside tag.
    package var position: SpanPosition?
    /// The tag to give, in a model that does not follow the scheme's spelling for the position.
    package var tag: String?

    package init(label: String, position: SpanPosition? = nil, tag: String? = nil) {
      self.label = label
      self.position = position
      self.tag = tag
    }
  }

  /// Time and memory grow with the square of the number of states.
  package static let maximumCount = 2048

  package let scheme: TagScheme
  package let states: [State]
  /// The labels whose spans may directly follow one another. Some schemes cannot write that.
  package let repeatableLabels: [String]

  package init(scheme: TagScheme, states: [State], repeatableLabels: [String]) {
    self.scheme = scheme
    self.states = states
    self.repeatableLabels = repeatableLabels
  }

  package var count: Int { states.count }

  /// The state of tokens outside every span, if there is one.
  package var outside: Int? { scheme.marksSpans ? states.firstIndex { $0.position == nil } : nil }

  /// The states of the spans whose labels are not among `labels`.
  func barred(allowing labels: Set<String>) -> [Int] {
    states.indices.filter { states[$0].position != nil && !labels.contains(states[$0].label) }
  }

  /// Whether one state may follow another. Nil is the edge of the sentence.
  package func allows(from: Int?, to: Int?) -> Bool {
    guard scheme.marksSpans else { return true }
    let before = from.map { states[$0] }
    let after = to.map { states[$0] }
    let closes = before?.position?.closesSpan ?? true
    let opens = after?.position?.opensSpan ?? true
    guard closes == opens else { return false }
    guard let before, let after, before.position != nil, after.position != nil else { return true }
    return before.label == after.label ? !opens || repeatableLabels.contains(after.label) : opens
  }

  /// The user's tag for each state, where it does not directly follow a span with the same label.
  package var usualTags: [String] {
    states.map { state in
      state.tag ?? state.position.map { scheme.tag(at: $0, label: state.label) } ?? state.label
    }
  }

  /// The spans along a path.
  package func spans(along path: some Sequence<UInt32>) -> [TagSpan] {
    Array(path).withUnsafeBufferPointer { spans(along: $0) }
  }

  /// The same, in a form that other modules can call without the cost of a generic loop.
  package func spans(along path: UnsafeBufferPointer<UInt32>) -> [TagSpan] {
    var spans: [TagSpan] = []
    var start = 0
    for (index, id) in path.enumerated() {
      guard let position = states[Int(id)].position else { continue }
      if position.opensSpan { start = index }
      if position.closesSpan {
        spans.append(TagSpan(label: states[Int(id)].label, tokens: start..<index + 1))
        start = index + 1
      }
    }
    return spans
  }

  /// The user's tags along a path. `usualTags` is this value's, kept by the caller.
  package func tags(along path: some Collection<UInt32>, usualTags: [String]) -> [String] {
    scheme.kind == .iob1 && !path.contains { states[Int($0)].tag != nil }
      ? scheme.tags(for: spans(along: path), tokenCount: path.count) : path.map { usualTags[Int($0)] }
  }
}
