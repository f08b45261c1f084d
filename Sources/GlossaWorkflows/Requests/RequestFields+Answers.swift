// The workflows that answer texts row by row.
extension RequestFields {
  var prediction: JSONRequest.Job {
    answers(to: predictionRequest(model: required("model"), input: textInput))
  }

  func predictionRequest(model: String, input: TextInput) -> PredictionRequest {
    var request = PredictionRequest(model: model, input: input)
    request.top = top
    request.threshold = threshold
    request.explains = flag("explain")
    request.gazetteer = self["gazetteer"]
    request.isPretokenized = flag("pretokenized")
    return request
  }

  var analysis: JSONRequest.Job {
    var request = AnalysisRequest(input: textInput)
    request.parts = attempt { try Analyzer.Parts(names: list("only")) } ?? request.parts
    request.unit = (self["unit"] as PassageUnit?)?.unit
    request.top = top
    request.explains = flag("explain")
    request.classifier = self["classifier"]
    request.tagger = self["tagger"]
    request.languages = languages
    guard let grouping: Grouping = self["group_by"] else { return answers(to: request) }
    return writing { try request.write(groupsBy: grouping, to: $0, as: $1, in: $2) }
  }

  var search: JSONRequest.Job {
    var request = SearchRequest(query: required("query"), input: textInput)
    request.top = top
    request.languages = languages
    return answers(to: request)
  }

  var tokenization: JSONRequest.Job {
    answers(to: TokenizationRequest(input: textInput, unit: self["unit"] ?? .word, model: self["model"]))
  }

  var embedding: JSONRequest.Job {
    var request = EmbeddingRequest(
      input: textInput, embedding: self["embedding"], showsPieces: flag("pieces"))
    request.quantizes = flag("quantize")
    return answers(to: request)
  }

  private var languages: LanguageSettings {
    LanguageSettings(
      language: self["language"], languages: list("languages").commaSeparatedItems, hints: pairs("hint"))
  }

  private func answers(to request: some AnswerRequest) -> JSONRequest.Job {
    writing { try request.write(to: $0, as: $1, in: $2) }
  }

  /// A job whose answers go to the file `output` if there is one, and otherwise are its result.
  private func writing(_ write: @escaping (Destination, AnswerFormat, WorkflowContext) throws -> Void)
    -> JSONRequest.Job
  {
    let name: String? = self["to"]
    guard let path = output("output") else {
      if name != nil { refuse("`to` is the form of the file `output`", remedy: "Give that too.") }
      return { context in try JSONOutput { try write(.stream($0), .json, context) } }
    }
    let format = attempt { try AnswerFormat(named: name, path: path) }
    if let name, format == nil { refuse("`to` takes json, csv or tsv, not \(name.quoted())") }
    return { context in
      try write(.file(path), format ?? .json, context)
      return JSONOutput()
    }
  }
}
