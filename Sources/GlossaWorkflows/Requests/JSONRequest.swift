/// Any workflow, asked for in JSON: `{"workflow": "evaluate", "model": "Spam.glossa", "data": "test.csv"}`.
///
/// A workflow has its command's name. The keys are the command's flags and arguments in snake case.
package struct JSONRequest {
  /// A workflow whose settings have been read.
  typealias Job = (WorkflowContext) throws -> JSONOutput

  /// Every workflow, and the way to read its settings.
  static var workflows: KeyValuePairs<String, (RequestFields) -> Job> {
    [
      "train classifier": { $0.classifierTraining },
      "train tagger": { $0.taggerTraining },
      "train assistant": { $0.assistantTraining },
      "train lemmatizer": { $0.lemmatizerTraining },
      "train gazetteer": { $0.gazetteerTraining },
      "distill": { $0.distillation },
      "import": { $0.importing },
      "inspect": { $0.inspection },
      "edit": { $0.editing },
      "export": { $0.exporting },
      "evaluate": { $0.evaluation },
      "compare": { $0.comparison },
      "drift": { $0.drift },
      "check": { $0.checking },
      "convert": { $0.conversion },
      "split": { $0.splitting },
      "discover": { $0.discovery },
      "select": { $0.selection },
      "predict": { $0.prediction },
      "analyze": { $0.analysis },
      "search": { $0.search },
      "tokenize": { $0.tokenization },
      "embed": { $0.embedding },
      "_partition_step": { $0.partitionStep },
    ]
  }

  private let job: Job
  private let threadCount: Int?

  /// - Parameter reading: What the readers know before the request says anything.
  package init(_ text: String, reading: ReadingOptions = ReadingOptions()) throws {
    let fields = RequestFields(try Self.object(in: text), defaults: reading)
    let name = try Self.workflowName(in: fields)
    try self.init(fields, job: Self.job(named: name, from: fields))
  }

  /// A request for the answers of a model that is loaded already. `options` has those keys of the workflow
  /// `predict` that say what to tell of each text.
  package init(predicting texts: [String], with model: LoadedModel, options: String?) throws {
    let fields = RequestFields(try options.flatMap { $0.isEmpty ? nil : try Self.object(in: $0) } ?? [:])
    var input = TextInput.texts(texts)
    input.markup = fields.markup
    let request = fields.predictionRequest(model: "", input: input)
    try self.init(fields) { context in
      let answers = try request.answers(of: model, in: context)
      return try JSONOutput { try answers.write(to: $0) { $0.writeJSONLine(to: $1) } }
    }
  }

  private init(_ fields: RequestFields, job: @escaping Job) throws {
    self.job = job
    threadCount = fields.threadCount
    try fields.check()
  }

  /// Runs the workflow. Its notices name settings by their keys.
  package func run(in caller: WorkflowContext) throws -> JSONOutput {
    var context = caller
    context.spelling = Message.keySpelling
    try context.monitor.checkCancellation()
    return try withThreadLimit(min(threadCount ?? .max, Parallel.threadCount)) { try job(context) }
  }

  /// The keys that a workflow takes, each with the range of its number if it has one.
  package static func settings(of workflow: String) throws -> [String: ClosedRange<Double>?] {
    let fields = RequestFields([:])
    _ = (try job(named: workflow, from: fields), fields.threadCount)
    return fields.known
  }

  private static func object(in text: String) throws -> JSONValue {
    do {
      let json = try JSONValue(parsing: Array(text.utf8), file: "the request")
      guard json.members != nil else { throw GlossaError("the request is not a JSON object") }
      return json
    } catch var error as GlossaError {
      error.kind = .option
      error.remedy = nil
      throw error
    }
  }

  private static func workflowName(in fields: RequestFields) throws -> String {
    guard let name: String = fields["workflow"] else {
      throw GlossaError("the request names no `workflow`", remedy: choiceOfWorkflows, kind: .option)
    }
    return name
  }

  private static func job(named name: String, from fields: RequestFields) throws -> Job {
    guard let workflow = workflows.first(where: { $0.key == name }) else {
      throw GlossaError("there is no workflow \(name.quoted())", remedy: choiceOfWorkflows, kind: .option)
    }
    return workflow.value(fields)
  }

  /// A name that starts with an underscore serves the Python package of the same version, and no one else.
  private static var choiceOfWorkflows: String {
    "Choose \(workflows.map(\.key).filter { !$0.hasPrefix("_") }.listed(conjunction: "or", limit: 40))."
  }
}

extension RequestFields {
  fileprivate var threadCount: Int? { self["threads", 1...1024] }
}
