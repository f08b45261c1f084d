/// A trained model that gives a text a label, or several.
///
/// ```swift
/// let classifier = try TextClassifier(contentsOf: modelURL)
/// let prediction = classifier.prediction(for: "A quiet triumph.")
/// print(prediction.bestLabel, prediction.probability)
/// ```
public struct TextClassifier: StoredModel {
  package static let kind = "classifier"

  /// The model as it is stored.
  public private(set) var file: ModelFile
  package let scorer: any TextScorer
  private var settings: Settings

  private struct Settings: Codable {
    var calibration: ScoreCalibration
    var threshold: Double?
    var scale: LabelScale?
  }

  /// Makes the classifier that `file` holds.
  public init(file: ModelFile) throws {
    self.file = file
    (settings, scorer) = try file.load(kind: Self.kind) { root in
      let settings: Settings = try root.settings(ofKind: Self.kind)
      let count = file.labels.count
      try root.require(
        count >= 2 && settings.calibration.thresholds?.count ?? count == count, "labels are missing")
      try root.require(settings.scale?.fits(file.labels) != false, "its scale does not match its labels")
      let part = try root.child(named: "scorer")
      guard let type = scorerTypes.first(where: { $0.kind == part.kind }) else { throw part.unknownKind }
      return (settings, try type.init(component: part, labelCount: count))
    }
  }

  package static func component(
    scorer: ModelComponent, calibration: ScoreCalibration, threshold: Double?, scale: LabelScale? = nil
  )
    -> ModelComponent
  {
    ModelComponent(
      kind: kind, settings: Settings(calibration: calibration, threshold: threshold, scale: scale),
      children: ["scorer": scorer])
  }

  package var calibration: ScoreCalibration { settings.calibration }

  package var scale: LabelScale? { settings.scale }

  /// Whether the labels stand for numbers, so that each prediction has a ``Prediction/score``.
  public var isOrdered: Bool { scale != nil }

  /// Whether a text can get several labels.
  public var isMultiLabel: Bool { calibration.thresholds != nil }

  /// The probability below which the classifier abstains, if there is one. It is saved with the model.
  public var threshold: Double? {
    get { settings.threshold }
    set {
      settings.threshold = newValue.flatMap { $0 > 0 ? min(1, $0) : nil }
      file.root.settings["threshold"] = settings.threshold.map { JSONValue($0) }
    }
  }

  /// Classifies one text, on the calling thread.
  public func prediction(for text: String) -> Prediction { predictions(forBatch: [text])[0] }

  /// Classifies many texts, on every core.
  public func predictions(for texts: [String]) -> [Prediction] {
    Array(
      Parallel.mapBlocks(of: texts.count, size: scorer.batchSize) { predictions(forBatch: texts[$0]) }
        .joined())
  }

  /// The features that speak most for each label, strongest first.
  public func strongestFeatures(count: Int) -> [String: [WeightedFeature]] {
    Dictionary(zip(labels, scorer.strongestFeatures(count: count))) { first, _ in first }
  }

  /// The values of the known sparse features of `text`, by name: the input of the model's Core ML export.
  public func features(of text: String) -> [String: Double] {
    guard let extractor = scorer.features else { return [:] }
    let named = extractor.features(of: text).map { (extractor.vocabulary.name(of: $0.id), Double($0.value)) }
    return Dictionary(named, uniquingKeysWith: +)
  }

  private func predictions(forBatch texts: ArraySlice<String>) -> [Prediction] {
    let labels = file.labels
    let scores = MatrixView(rowCount: texts.count, columnCount: labels.count)
    return scorer.score(texts, into: scores).enumerated().map { index, knownCount in
      let row = scores[index]
      calibration.apply(to: row)
      return Prediction(
        distribution: Array(row), labels: labels, labelThresholds: calibration.thresholds,
        threshold: settings.threshold, knownFeatureCount: knownCount, scale: settings.scale)
    }
  }
}
