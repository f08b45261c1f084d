/// Runs a tagger or a gazetteer as a request asks.
struct TagPredictor: Sendable {
  private let tagger: any Tagger
  private let override: Gazetteer?
  private let spanLabels: [String]
  private let request: PredictionRequest

  init(_ tagger: any Tagger, override: Gazetteer?, request: PredictionRequest) {
    self.tagger = tagger
    self.override = override
    let scheme = tagger.scheme
    spanLabels = Set(tagger.labels.compactMap { scheme.meaning(of: $0)?.label }).sorted()
    self.request = request
  }

  /// The names of the cells that an answer adds to a table.
  var columns: [String] {
    var names =
      tagger.scheme.marksSpans
      ? ["span", "start", "end", "predicted_label"] : ["token", "start", "end", "predicted_tag"]
    names.append("probability")
    if request.top != nil { names.append("alternatives") }
    return names + (request.explains ? ["features_for", "features_against"] : [])
  }

  /// Tags `rows` on the calling thread.
  ///
  /// - Parameter labels: For each row, the only labels that its spans may have.
  func answers(for rows: ArraySlice<DataRow>, allowing labels: [Set<String>]? = nil) -> [TaggerAnswer] {
    let texts = rows.map { request.tokens(of: $0, rules: (tagger as? WordTagger)?.rules ?? .possessives) }
    // The short texts go together, since an encoder is quicker on many sentences at once.
    let short = texts.indices.compactMap { index in
      if case .whole(let segments) = texts[index] { segments.allowing(labels?[index]) } else { nil }
    }
    var ready = parts(for: short)[...]
    return texts.enumerated().map { index, tokens in
      let content: PartedAnswer<TaggerAnswer.Part> =
        if case .whole = tokens { .ready(ready.removeFirst()) } else {
          PartedAnswer(to: tokens) { parts(for: [$0.allowing(labels?[index])])[0] }
        }
      return TaggerAnswer(
        text: tokens.text, content: content, scheme: tagger.scheme, spanLabels: spanLabels,
        threshold: request.threshold ?? 0)
    }
  }

  private func parts(for texts: [SegmentedText]) -> [TaggerAnswer.Part] {
    let model = tagger as? WordTagger
    return tagger.predictions(forSegments: texts).map { original in
      let kept = request.threshold.map(original.droppingSpans(below:)) ?? original
      return TaggerAnswer.Part(
        prediction: override.map(kept.overridden(by:)) ?? kept,
        hypotheses: request.top.flatMap { model?.hypotheses(for: original, maximumCount: $0) },
        explanations: request.explains ? model?.explanations(for: original) : nil)
    }
  }
}
