import GlossaWorkflows

/// What a client asks of a model, in whichever dialect, and how it wants the answers written.
struct Query: Sendable {
  let model: ServedModel
  /// The model as it was when the request came.
  let version: ServedModel.Version
  var texts: [String] = []
  var settings = PredictionService.Settings()
  var response: @Sendable ([ModelAnswer]) -> HTTPResponse = { HTTPResponse(body: $0.predictionsJSON) }

  /// A query to the model called `name`, which may be left out where there is only one.
  init(model name: String?, of service: PredictionService, howToName: String) throws {
    var names: [String] { service.models.map(\.name) }
    if let name {
      guard let found = service.model(named: name) else {
        throw HTTPError(
          .notFound, "There is no model \(name.quoted()). Choose \(names.listed(conjunction: "or")).")
      }
      model = found
    } else {
      guard service.models.count == 1 else {
        throw HTTPError(.badRequest, "Several models are served: \(names.listed()). \(howToName)")
      }
      model = service.models[0]
    }
    version = model.current
  }

  /// Whether the model labels whole texts.
  var classifies: Bool { ["classifier", "assistant"].contains(version.file.kind) }

  /// Whether the model labels words.
  var tags: Bool { ["tagger", "gazetteer", "assistant"].contains(version.file.kind) }

  /// The refusal of a dialect's task that this kind of model cannot do.
  func cannot(_ task: String) -> HTTPError {
    HTTPError(
      .badRequest,
      "\(model.name) is \(version.file.kind.withArticle), and cannot do \(task). Use /v1/predict.")
  }
}

extension Query {
  private static let keys = [
    "texts", "text", "model", "top", "threshold", "explain", "pretokenized", "markup", "gazetteer",
  ]

  /// Reads the body of `POST /v1/predict`, whose keys are the options of the `predict` command.
  init(predicting body: JSONValue, with service: PredictionService) throws {
    for member in body.members ?? [] where !Self.keys.contains(member.key) {
      let advice = Self.keys.nearest(to: member.key).map { "Did you mean \"\($0)\"?" }
      let known = "The keys are \(Self.keys.listed())."
      throw HTTPError(.badRequest, "There is no key \(member.key.quoted()). \(advice ?? known)")
    }
    try self.init(model: body.string("model"), of: service, howToName: "Name one in \"model\".")
    switch (try body.strings("texts"), try body.string("text")) {
    case (let list?, nil): texts = list
    case (nil, let text?): texts = [text]
    default: throw HTTPError(.badRequest, #"Give either "texts", a list of strings, or one "text"."#)
    }
    settings.top = try body.count("top")
    settings.threshold = try body.value("threshold", "a number from 0 to 1") { value in
      value.double.flatMap { (0...1).contains($0) ? $0 : nil }
    }
    settings.explains = try body.flag("explain")
    settings.isPretokenized = try body.flag("pretokenized")
    settings.gazetteer = try body.string("gazetteer")
    if body["markup"] != "auto" {
      settings.markup = try body.value("markup", "auto, html or none") {
        $0.string.flatMap(Markup.init(named:))
      }
    }
  }
}
