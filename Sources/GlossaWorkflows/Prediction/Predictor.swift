/// Runs a loaded model of any kind with a request's settings.
struct Predictor: Sendable {
  /// Answers a run of a batch's rows, on the calling thread.
  typealias BlockAnswers = (Range<Int>) -> [ModelAnswer]

  /// The names of the cells that an answer adds to a table.
  let columns: [String]
  /// Does the work that is best done on a whole batch at once, and returns the way to finish it.
  let prepare: @Sendable ([DataRow]) -> BlockAnswers

  /// - Parameter gazetteer: The one that the request names, loaded.
  init(_ model: LoadedModel, request: PredictionRequest, gazetteer: () throws -> Gazetteer?) throws {
    if let top = request.top, top < 1 { throw GlossaError.badRequest("\(setting: "top") must be 1 or more") }
    switch model {
    case .classifier(let classifier):
      try request.refuse(["gazetteer", "isPretokenized"], for: classifier.file)
      self.init(classifier, request: request)
    case .tagger(let tagger):
      if tagger is Gazetteer { try request.refuse(["top", "explains"], for: tagger.file) }
      let predictor = TagPredictor(tagger, override: try gazetteer(), request: request)
      self.init(columns: predictor.columns) { rows in
        { block in predictor.answers(for: rows[block]).map { ModelAnswer(tagging: $0) } }
      }
    case .assistant(let assistant):
      try request.refuse(["gazetteer"], for: assistant.file)
      self.init(assistant, request: request)
    case .lemmatizer(let lemmatizer):
      try request.refuse(["top", "threshold", "explains", "gazetteer"], for: lemmatizer.file)
      self.init(columns: LemmatizerAnswer.columns) { rows in
        { block in
          rows[block].map { row in
            let tokens = request.tokens(of: row, rules: lemmatizer.rules)
            return ModelAnswer(lemmas: LemmatizerAnswer(tokens, by: lemmatizer))
          }
        }
      }
    }
  }

  private init(columns: [String], prepare: @escaping @Sendable ([DataRow]) -> BlockAnswers) {
    self.columns = columns
    self.prepare = prepare
  }

  private init(_ assistant: Assistant, request: PredictionRequest) {
    let intents = Predictor(assistant.classifier, request: request)
    let slots = TagPredictor(assistant.tagger, override: nil, request: request)
    self.init(columns: intents.columns + ["predicted_slots"]) { rows in
      let classify = intents.prepare(rows)
      return { block in
        let answers = classify(block).compactMap(\.classification)
        let allowed = answers.map { assistant.allowedSlots(given: $0.prediction) }
        return zip(answers, slots.answers(for: rows[block], allowing: allowed)).map { intent, tagging in
          var tagging = tagging
          tagging.values = assistant.values
          return ModelAnswer(classification: intent, tagging: tagging)
        }
      }
    }
  }

  private init(_ model: TextClassifier, request: PredictionRequest) {
    var classifier = model
    if let threshold = request.threshold { classifier.threshold = threshold }
    let top = request.top.map { min($0, model.labels.count) }
    let columns = ClassifierAnswer.columns(
      top: top, isMultiLabel: model.isMultiLabel, isOrdered: model.isOrdered, explains: request.explains)
    self.init(columns: columns) { [classifier] rows in
      // A whole batch at once, since an encoder packs texts of like length together.
      let predictions = classifier.predictions(for: rows.map(\.text))
      return { block in
        block.map { index in
          let text = rows[index].text
          let answer = ClassifierAnswer(
            prediction: predictions[index],
            explanation: request.explains ? classifier.explanation(for: text) : nil, text: text,
            modelLabels: classifier.labels, isMultiLabel: classifier.isMultiLabel, top: top)
          return ModelAnswer(classification: answer)
        }
      }
    }
  }
}
