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
  func answers(for rows: ArraySlice<DataRow>) -> [TaggerAnswer] {
    let texts = rows.map { request.tokens(of: $0, rules: (tagger as? WordTagger)?.rules ?? .possessives) }
    // The short texts go together, since an encoder is quicker on many sentences at once.
    var ready = parts(for: texts.compactMap { if case .whole(let segments) = $0 { segments } else { nil } })[
      ...]
    return texts.map { tokens in
      let content: PartedAnswer<TaggerAnswer.Part> =
        if case .whole = tokens { .ready(ready.removeFirst()) } else {
          PartedAnswer(to: tokens) { parts(for: [$0])[0] }
        }
      return TaggerAnswer(
        text: tokens.text, content: content, scheme: tagger.scheme, spanLabels: spanLabels,
        threshold: request.threshold ?? 0)
    }
  }

  private func parts(for texts: [SegmentedText]) -> [TaggerAnswer.Part] {
    let model = tagger as? WordTagger
    let predictions =
      model?.predictions(for: texts) ?? texts.compactMap { (tagger as? Gazetteer)?.prediction(for: $0) }
    return predictions.map { original in
      let kept = request.threshold.map(original.droppingSpans(below:)) ?? original
      return TaggerAnswer.Part(
        prediction: override.map(kept.overridden(by:)) ?? kept,
        hypotheses: request.top.flatMap { model?.hypotheses(for: original, maximumCount: $0) },
        explanations: request.explains ? model?.explanations(for: original) : nil)
    }
  }
}
