import Glossa
import GlossaCorpora

/// Tells what a student lacked: texts, or texts of some label.
struct Shortage {
  /// What one example is called.
  let noun: String
  /// About how many examples a student needs to come near its teacher.
  let helpfulCount: Int

  /// Students of intents gain little past 100 texts a label. Few labels are broad, and need thousands anyway.
  init(teacher: TextClassifier) {
    noun = "text"
    helpfulCount = max(5000, 100 * teacher.labels.count)
  }

  init(teacher: WordTagger) {
    noun = "sentence"
    helpfulCount = 10_000
  }

  /// - Parameter unusedLabels: The teacher's labels that no example got.
  func warnings(count: Int, agreement: Agreement?, unusedLabels: [String]) -> [DataWarning] {
    var warnings: [DataWarning] = []
    let agreed = agreement?.estimate
    if let agreed, agreed.value < 0.5 {
      let wording: Message = """
        the student has not learned to answer as the teacher does, and should not be used: its agreement is \
        \(agreed.value.asPercentage). Give more \(noun)s, of the kind that the teacher was made for.
        """
      warnings.append(DataWarning(kind: "failed_student", wording: wording))
    }
    if 10 * count < 9 * helpfulCount, agreed?.interval?.lowerBound ?? 0 < 0.97 {
      let wording: Message = """
        \(count.counted(noun)) are too few for the student to learn all that the teacher knows. \
        About \(helpfulCount.grouped) would help, and they need no labels.
        """
      warnings.append(DataWarning(kind: "too_few_texts", wording: wording))
    } else if let agreed, (0.5..<0.8).contains(agreed.value) {
      let wording: Message = """
        the student often answers otherwise than the teacher. About \((4 * count).counted(noun)), \
        or a larger \(setting: "maximumSize"), would help.
        """
      warnings.append(DataWarning(kind: "low_agreement", wording: wording))
    }
    if !unusedLabels.isEmpty {
      let names = unusedLabels.map { $0.quoted() }.listed(limit: 5)
      let wording: Message = """
        no \(noun) got \(names) from the teacher, so the student will hardly ever answer so. \
        Add \(noun)s of that kind.
        """
      warnings.append(DataWarning(kind: "unused_label", wording: wording, count: unusedLabels.count))
    }
    return warnings
  }
}
