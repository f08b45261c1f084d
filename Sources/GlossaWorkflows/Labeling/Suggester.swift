/// What a model proposes for a text. Nothing stores it: only a person's answer is stored.
public struct Suggestion: Sendable {
  /// A label and how likely it is.
  public struct Label: Sendable {
    /// The label.
    public let name: String
    /// Its probability, from 0 to 1.
    public let probability: Double
  }

  /// The most probable labels, in order.
  public internal(set) var labels: [Label] = []
  /// The spans that a tagger finds.
  public internal(set) var spans: [MarkedSpan] = []

  /// Whether the best label is among the answer's, or else whether every span is right.
  func agrees(with answer: Annotation) -> Bool {
    answer.labels.isEmpty
      ? spans == answer.spans : labels.prefix(1).contains { answer.labels.contains($0.name) }
  }
}

/// An answer about a row of the pool.
struct AnsweredRow: Sendable, Equatable {
  let row: Int
  let annotation: Annotation
}

/// A model that is quick to fit to the answers so far.
protocol Suggester {
  /// - Parameters:
  ///   - answers: There may be none.
  ///   - material: The texts, and the names of the labels.
  init(answers: [AnsweredRow], material: LearningMaterial) throws

  func suggestions(for rows: [Int]) throws -> [Suggestion]

  /// The rows most worth labelling next, of those that `selector` allows.
  func choose(_ count: Int, with selector: RowSelector) throws -> [Int]
}

/// What a ``Suggester`` learns from, beside the answers.
struct LearningMaterial {
  /// Each row's text, as it is shown.
  let texts: [String]
  let pool: TextPool
  /// Every label, among them those of the answers.
  let labels: [String]
  /// The vectors of their names, if whole texts are labelled and there is a choice.
  let names: MatrixView?
  let monitor: ProgressMonitor

  /// The labels of each answer, by their places in ``labels``.
  func labelNumbers(of answers: [AnsweredRow]) -> [[Int]] {
    let numbers = Dictionary(zip(labels, 0...)) { first, _ in first }
    return answers.map { $0.annotation.labels.compactMap { numbers[$0] } }
  }
}

/// Suggests labels by the texts' vectors, and by those of the labels' names.
struct LabelSuggester: Suggester {
  private let material: LearningMaterial
  private var model: QuickClassifier?

  init(answers: [AnsweredRow], material: LearningMaterial) throws {
    self.material = material
    guard let names = material.names else { return }
    model = QuickClassifier(
      examples: try material.pool.vectors(ofRows: answers.map(\.row), monitor: material.monitor),
      labels: material.labelNumbers(of: answers), labelCount: names.rowCount,
      names: names,
      isMultiLabel: answers.contains { $0.annotation.labels.count > 1 })
  }

  func suggestions(for rows: [Int]) throws -> [Suggestion] {
    guard let model else { return rows.map { _ in Suggestion() } }
    let probabilities = model.probabilities(
      of: try material.pool.vectors(ofRows: rows, monitor: material.monitor))
    return rows.indices.map { index in
      let labels = zip(material.labels, probabilities[index]).map {
        Suggestion.Label(name: $0, probability: Double($1))
      }
      return Suggestion(labels: Array(labels.sorted { $0.probability > $1.probability }.prefix(3)))
    }
  }

  func choose(_ count: Int, with selector: RowSelector) throws -> [Int] {
    try selector.next(count, model: model, monitor: material.monitor)
  }
}
