/// Runs a tagger or a gazetteer as a request asks.
struct TagPredictor: Sendable {
  private let tagger: any Tagger
  private let override: Gazetteer?
  private let spanLabels: [String]
  private let request: PredictionRequest

  init(file: ModelFile, request: PredictionRequest, in context: WorkflowContext) throws {
    tagger = try file.tagger()
    let scheme = tagger.scheme
    spanLabels = Set(file.labels.compactMap { scheme.meaning(of: $0)?.label }).sorted()
    override = try request.gazetteer.map { try Gazetteer(modelOrTermsAt: $0, in: context) }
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
    let model = tagger as? WordTagger
    let texts = rows.map { request.segments(of: $0, rules: model?.rules ?? .possessives) }
    let predictions =
      model?.predictions(for: texts) ?? texts.compactMap { (tagger as? Gazetteer)?.prediction(for: $0) }
    return predictions.map { original in
      let kept = request.threshold.map(original.droppingSpans(below:)) ?? original
      return TaggerAnswer(
        prediction: override.map(kept.overridden(by:)) ?? kept,
        hypotheses: request.top.flatMap { model?.hypotheses(for: original, maximumCount: $0) },
        explanations: request.explains ? model?.explanations(for: original) : nil,
        spanLabels: spanLabels, threshold: request.threshold ?? 0)
    }
  }
}
