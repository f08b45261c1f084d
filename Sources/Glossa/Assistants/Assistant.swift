/// A trained model that gives an utterance's intent and its slots together.
///
/// ```swift
/// let assistant = try Assistant(contentsOf: url)
/// let prediction = assistant.prediction(for: "a big latte, please")
/// print(prediction.intent.bestLabel, prediction.slots.map { ($0.name, $0.value) })
/// ```
///
/// The intent is found first. The slots are then the best tagging that uses only those which that intent had in
/// training. The model's ``StoredModel/labels`` are the intents.
public struct Assistant: StoredModel {
  package static let kind = "assistant"

  /// The model as it is stored.
  public private(set) var file: ModelFile
  /// The part that finds the intent, as a model of its own.
  public private(set) var classifier: TextClassifier
  /// The part that finds slots. If no utterance had any, it is a gazetteer without terms.
  package let tagger: any Tagger
  package let values: CanonicalValues
  private let slotsByIntent: [String: Set<String>]

  private struct Settings: Codable {
    /// The tagger's labels.
    var tags: [String]
    /// The slots of each intent, in the order of the labels.
    var slots: [[String]]
  }

  /// Makes the assistant that `file` holds.
  public init(file: ModelFile) throws {
    self.file = file
    let settings: Settings = try file.load(kind: Self.kind) { root in
      let settings: Settings = try root.settings(ofKind: Self.kind)
      try root.require(settings.slots.count == file.labels.count, "its slots do not match its intents")
      return settings
    }
    slotsByIntent = Dictionary(zip(file.labels, settings.slots.map(Set.init))) { first, _ in first }
    values = try file.load(kind: Self.kind) { try $0.child("values") }
    classifier = try TextClassifier(file: file.part(.intents, labels: file.labels))
    if file.root.children[Part.slots.rawValue] == nil {
      let terms = TermList(terms: [:], labels: [""], ignoresCase: false)
      tagger = try Gazetteer(file: ModelFile(root: terms.component, labels: [], training: file.training))
    } else {
      tagger = try WordTagger(file: file.part(.slots, labels: settings.tags))
    }
  }

  /// The file that joins two trained models into one. Its metadata and counts are the classifier's.
  package static func file(
    classifier: TextClassifier, tagger: WordTagger?, slotsByIntent: [String: Set<String>],
    values: CanonicalValues
  ) -> ModelFile {
    let settings = Settings(
      tags: tagger?.labels ?? [], slots: classifier.labels.map { slotsByIntent[$0]?.sorted() ?? [] })
    var file = classifier.file
    file.root = ModelComponent(kind: Self.kind, settings: settings, children: ["values": values.component])
    file.training.options = [:]
    file.training.recipe = [:]
    file.add(classifier.file, as: .intents)
    if let slots = tagger?.file {
      file.add(slots, as: .slots)
      file.training.summary += " for intents, and \(slots.training.summary) for slots"
      if slots.training.algorithm != file.training.algorithm {
        file.training.algorithm += "," + slots.training.algorithm
      }
    }
    return file
  }

  /// The probability below which the assistant gives no intent, if there is one. It is saved with the model.
  public var threshold: Double? {
    get { classifier.threshold }
    set {
      classifier.threshold = newValue
      file.root.children[Part.intents.rawValue] = classifier.file.root
    }
  }

  /// The names of the slots that an intent can have, in alphabetical order.
  public func slotNames(of intent: String) -> [String] { slotsByIntent[intent]?.sorted() ?? [] }

  /// Understands one utterance, on the calling thread.
  public func prediction(for text: String) -> AssistantPrediction { predictions(for: [text])[0] }

  /// Understands many utterances, on every core.
  public func predictions(for texts: [String]) -> [AssistantPrediction] {
    let rules = (tagger as? WordTagger)?.rules ?? .possessives
    return predictions(for: texts) { SegmentedText(texts[$0], markup: .plain, rules: rules) }
  }

  /// The same, where `tokens` cuts the text at a position.
  package func predictions(for texts: [String], tokens: (Int) -> SegmentedText) -> [AssistantPrediction] {
    let intents = classifier.predictions(for: texts)
    let taggings = Array(texts.indices).flatMapBlocks { block in
      tagger.predictions(forSegments: block.map { tokens($0).allowing(allowedSlots(given: intents[$0])) })
    }
    return zip(intents, taggings).map { intent, tagging in
      AssistantPrediction(
        intent: intent, tagging: tagging,
        slots: tagging.spans.map { .init(span: $0, value: values.value(of: $0)) })
    }
  }

  /// The slots of the most probable intent, or of all that are given where there can be several.
  package func allowedSlots(given intent: Prediction) -> Set<String> {
    intent.labelsIgnoringThreshold.reduce([]) { $0.union(slotsByIntent[$1] ?? []) }
  }
}

/// The two models in an assistant, under their names in its file.
private enum Part: String {
  case intents, slots
}

extension ModelFile {
  fileprivate mutating func add(_ model: ModelFile, as part: Part) {
    root.children[part.rawValue] = model.root
    training.options[part.rawValue] = model.training.options
    training.recipe[part.rawValue] = model.training.recipe
  }

  /// One part of an assistant, as the file of a model of its own.
  fileprivate func part(_ part: Part, labels: [String]) throws -> ModelFile {
    let algorithms = training.algorithm.split(separator: ",")
    var file = self
    file.root = try load(kind: Assistant.kind) { try $0.child(named: part.rawValue) }
    file.labels = labels
    file.training.algorithm = String((part == .intents ? algorithms.first : algorithms.last) ?? "")
    file.training.options = training.options[part.rawValue] ?? [:]
    file.training.recipe = training.recipe[part.rawValue] ?? [:]
    file.training.validation = nil
    file.training.test = nil
    if part == .slots { file.training.labelCounts = [] }
    return file
  }
}

extension Tagger {
  /// Tags texts that are already cut, on the calling thread.
  package func predictions(forSegments texts: [SegmentedText]) -> [TaggedText] {
    (self as? WordTagger)?.predictions(for: texts)
      ?? texts.compactMap { (self as? Gazetteer)?.prediction(for: $0) }
  }
}
