import Dispatch

/// Keeps models loaded and current, and answers any number of callers at once as ``PredictionRequest`` would.
package final class PredictionService: Sendable {
  /// The settings of a ``PredictionRequest``.
  package struct Settings: Hashable, Sendable {
    package var top: Int?
    package var threshold: Double?
    package var explains = false
    package var isPretokenized = false
    package var markup: Markup?
    /// The name of another of the service's models.
    package var gazetteer: String?

    package init() {}
  }

  /// So many texts are waiting that no more are taken.
  package struct Overloaded: Error {}

  private struct BatchKey: Hashable {
    let model: ObjectIdentifier
    let gazetteer: String?
    let settings: Settings
  }

  package let models: [ServedModel]
  private let queue = PredictionQueue(threadCount: Parallel.threadCount)
  /// Small jobs for models with no encoder, which must not wait behind the others. The caller keeps one core.
  private let quickQueue = PredictionQueue(threadCount: max(1, Parallel.threadCount - 1))
  private let context: SharedContext

  /// Loads the models. See ``ServedModel`` for how they are named.
  package init(models arguments: [String], in context: SharedContext) throws {
    self.context = context
    models = try arguments.map(ServedModel.init)
    var names: Set<String> = []
    for model in models where !names.insert(model.name).inserted {
      throw GlossaError.badRequest(
        "two models would be called \(model.name.quoted())",
        remedy: "Give one another name, as in other=\(model.path).")
    }
  }

  /// How many batches have been run in the background.
  package var batchCount: Int { queue.batchCount + quickQueue.batchCount }

  /// The model with this name, or with this path.
  package func model(named name: String) -> ServedModel? {
    models.first { $0.name == name } ?? models.first { $0.path == name }
  }

  /// Looks at each model's file, and loads those that were replaced before the last look.
  package func reloadChangedModels() {
    for model in models { model.reloadIfChanged(in: context) }
  }

  /// Looks at the files four times a second, for as long as the service lives.
  package func watchFiles() {
    DispatchQueue.global().asyncAfter(deadline: .now() + .milliseconds(250)) { [weak self] in
      self?.reloadChangedModels()
      self?.watchFiles()
    }
  }

  /// Calls `completion` with an answer for each text: at once if that takes less time than handing the work
  /// over, and otherwise later, from another thread.
  ///
  /// A caller that `isBusy` with other things hands over even a small job.
  package func answer(
    _ texts: [String], by version: ServedModel.Version, settings: Settings, isBusy: Bool = false,
    completion: @escaping @Sendable ([ModelAnswer]) -> Void
  ) throws {
    let gazetteer = try settings.gazetteer.map(gazetteer(named:))
    let predictor = try Predictor(version.model, request: PredictionRequest(settings)) { gazetteer }
    let rows = texts.map { DataRow(text: $0) }
    let isSmall = texts.count <= 8 && texts.reduce(0) { $0 + $1.utf8.count } <= 2000
    let isQuick = isSmall && !version.hasEncoder
    if texts.isEmpty || (isQuick && !isBusy) {
      return completion(predictor.prepare(rows)(rows.indices))
    }
    let key = BatchKey(
      model: ObjectIdentifier(version), gazetteer: gazetteer?.file.fingerprint, settings: settings)
    let job = PredictionQueue.Job(key: key, predictor: predictor, rows: rows) { answers in
      // While the job lives, no other version can come to have this one's identity.
      withExtendedLifetime(version) { completion(answers) }
    }
    guard (isQuick ? quickQueue : queue).add(job) else { throw Overloaded() }
  }

  private func gazetteer(named name: String) throws -> Gazetteer {
    guard case .tagger(let gazetteer as Gazetteer)? = model(named: name)?.current.model else {
      throw GlossaError.badRequest(
        "no gazetteer called \(name.quoted()) is being served", remedy: "Serve its model beside the tagger.")
    }
    return gazetteer
  }
}

extension PredictionRequest {
  /// A request that holds only settings, for a model that is loaded already.
  fileprivate init(_ settings: PredictionService.Settings) {
    self.init(model: "", input: .texts([]))
    top = settings.top
    threshold = settings.threshold
    explains = settings.explains
    isPretokenized = settings.isPretokenized
    gazetteer = settings.gazetteer
    input.markup = settings.markup
  }
}

extension [ModelAnswer] {
  /// `{"predictions": […]}`, where each element is what ``RowAnswer/json`` gives.
  package var predictionsJSON: [UInt8] {
    let json = AnswerBuffer()
    json.bytes.append(utf8: #"{"predictions":["#)
    for (index, answer) in enumerated() {
      if index > 0 { json.bytes.append(UInt8(ascii: ",")) }
      json.addObject { answer.addMembers(to: json) }
    }
    json.bytes.append(utf8: "]}\n")
    return json.bytes
  }
}
