import Glossa
import GlossaCorpora

/// Texts with what a classifier's student is to learn of each.
struct ClassifierLesson {
  /// How much of a labelled text's target is its true label. The rest keeps what the teacher finds alike.
  private static let trueShare: Float = 0.8

  /// The teacher's answer to each text.
  let predictions: [Prediction]
  let truth: TrueAnswers
  /// A row of probabilities for each text.
  let targets: MatrixView
  /// The texts with the teacher's labels, so that to evaluate a student on them is to measure its agreement.
  ///
  /// Its targets are the true labels or else labels drawn from the teacher's probabilities, so a student that
  /// is calibrated on them is as sure as it should be wherever the teacher is.
  let task: ClassificationTask

  init(_ corpus: Corpus<LabeledText>, teacher: TextClassifier, seed: UInt64, monitor: ProgressMonitor) throws
  {
    let numbers = Dictionary(zip(teacher.labels, 0...)) { first, _ in first }
    func number(of label: String) -> Int? { numbers[teacher.scale?.label(for: label) ?? label] }
    let truth = TrueAnswers(in: corpus, teacher: teacher.file) { row in
      corpus[row].labels.first { number(of: $0) == nil }
    }
    let predictions = try Self.predictions(for: corpus.map(\.text), by: teacher, monitor: monitor)
    let targets = MatrixView(rowCount: corpus.count, columnCount: teacher.labels.count)
    var generator = SeededGenerator(seed: seed, stream: 3)
    let outcomes: [[Int]] = corpus.indices.map { row in
      let shares = predictions[row].distribution
      let target = targets[row]
      target.assign(shares)
      if truth.rows.contains(row) {
        let labels = Set(corpus[row].labels.compactMap(number)).sorted()
        target.scale(by: 1 - Self.trueShare)
        for label in labels {
          target[label] += Self.trueShare / Float(teacher.isMultiLabel ? 1 : labels.count)
        }
        return labels
      }
      if teacher.isMultiLabel { return shares.indices.filter { Float(generator.uniform()) < shares[$0] } }
      Self.sharpen(target)
      return [generator.index(weightedBy: shares)]
    }
    let answered = corpus.updatingExamples { row, text in
      text.labels = predictions[row].labelsIgnoringThreshold
    }
    self.predictions = predictions
    self.truth = truth
    self.targets = targets
    task = ClassificationTask(answered, like: teacher, targets: outcomes, seed: seed)
  }

  /// Squares the odds, which is a temperature of one half. With heavy dropout, that lets similar texts outvote a
  /// teacher where it is unsure, as in self-training (Xie et al., 2020). Calibration undoes it.
  private static func sharpen(_ probabilities: VectorView) {
    // Squares too small to matter would be subnormal numbers, which are slow.
    for label in probabilities.indices where probabilities[label] < 1e-9 { probabilities[label] = 0 }
    probabilities.multiply(by: probabilities)
    probabilities.scale(by: 1 / probabilities.sum)
  }

  private static func predictions(for texts: [String], by teacher: TextClassifier, monitor: ProgressMonitor)
    throws -> [Prediction]
  {
    let size = 512
    return try stride(from: 0, to: texts.count, by: size).flatMap { start in
      try monitor.report("Asking the teacher", start, of: texts.count)
      return teacher.predictions(for: Array(texts[start...].prefix(size)))
    }
  }
}
