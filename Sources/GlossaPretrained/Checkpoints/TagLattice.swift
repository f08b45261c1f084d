import Glossa

/// The lattice in which a tagger gives each word its likeliest tag, whatever its neighbours get.
///
/// A model from elsewhere may give any sequence of tags, such as `O I-PER`. So a tag has a state for every place
/// in a span at which it can stand, and steps are allowed only as the CoNLL script reads tags. Each sequence is
/// then exactly one path, and a tag's probability is the softmax of its scores.
struct TagLattice {
  private struct Entry {
    /// The tag's place among the model's.
    let column: Int
    let state: TagStates.State
    /// What the tag's prefix says, if it marks a span.
    var meaning: SpanPosition?
  }

  private let scheme: TagScheme
  private var entries: [Entry] = []

  /// As good as forbidden, in a file that can hold only numbers.
  private static let forbidden: Float = -1e4

  init(tags: [String]) throws {
    scheme = TagScheme(detectingIn: tags.map { [$0] }, outsideTag: tags.contains("O") ? "O" : nil)
    for (column, tag) in tags.enumerated() {
      guard scheme.marksSpans, let (meaning, label) = scheme.meaning(of: tag) else {
        entries.append(Entry(column: column, state: TagStates.State(label: tag)))
        continue
      }
      for position in SpanPosition.allCases {
        guard position.opensSpan || !meaning.opensSpan, position.closesSpan || !meaning.closesSpan else {
          continue
        }
        let state = TagStates.State(label: label, position: position, tag: tag)
        entries.append(Entry(column: column, state: state, meaning: meaning))
      }
    }
    guard entries.count <= TagStates.maximumCount else {
      throw GlossaError(
        "its \(tags.count.grouped) tags need more than the \(TagStates.maximumCount.grouped) states that a tagger can have",
        remedy: "Choose a model with fewer tags.", kind: .model)
    }
  }

  /// The root of a tagger's file. `head` has a row of tags' weights for each input, and then one of biases.
  func tagger(encoder: TextEncoder, head: [[Float]]) -> ModelComponent {
    let stride = TokenScorer.stride(for: entries.count)
    let padding = [Float](repeating: 0, count: stride - entries.count)
    let weights: [Float] = head.flatMap { row in entries.map { row[$0.column] } + padding }
    let context = ContextScorer(
      reader: ContextReader(encoder: encoder, layers: [encoder.layerCount]), weights: StoredArray(weights))
    let nothing = WeightMatrix([], columnCount: stride, precision: .float32)
    let noFeatures = TokenScorer(
      templates: [FeatureTemplate()], gazetteer: nil, values: StringTable([]), knownWordCount: 0,
      features: PairTable(keys: []), frequent: nothing, rare: nothing)
    let states = entries.map(\.state)
    return WordTagger.component(
      states: TagStates(scheme: scheme, states: states, repeatableLabels: Set(states.map(\.label)).sorted()),
      scorer: noFeatures, context: context, transitions: transitions, rules: .possessives)
  }

  /// Zeros, but for the steps that would part two spans where neither tag asks for it.
  private var transitions: [Float] {
    let size = entries.count + 1
    var scores = [Float](repeating: 0, count: size * size)
    for (from, before) in entries.enumerated() where before.meaning?.closesSpan == false {
      for (to, after) in entries.enumerated() where after.meaning?.opensSpan == false {
        let partsTwins = before.state.label == after.state.label && after.state.position?.opensSpan == true
        if partsTwins { scores[from * size + to] = Self.forbidden }
      }
    }
    return scores
  }
}
