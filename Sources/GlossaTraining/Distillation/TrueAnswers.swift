import Glossa
import GlossaCorpora

/// Which examples of a student's corpus come with true labels or tags, and what those are good for.
struct TrueAnswers {
  /// The examples whose answers the student learns in place of the teacher's.
  let rows: Set<Int>
  /// Those of them that can measure the teacher, since it is not known to have learned from them.
  let measuringRows: Set<Int>
  private(set) var warnings: [DataWarning] = []

  /// - Parameter unknownAnswer: One of an example's answers that the teacher cannot give, if there is any.
  init(in corpus: Corpus<some CorpusExample>, teacher: ModelFile, unknownAnswer: (Int) -> String?) {
    let answered = corpus.indices.filter { !corpus[$0].answers.isEmpty }
    let unknown = answered.compactMap { row in unknownAnswer(row).map { (row: row, answer: $0) } }
    rows = Set(answered).subtracting(unknown.map(\.row))

    let files = Dictionary(grouping: answered) { corpus.locations[$0].file }.values
    let learned = ([answered] + files).filter {
      $0.count >= teacher.training.exampleCount
        && corpus.subset($0).fingerprint == teacher.training.dataFingerprint
    }
    measuringRows = rows.subtracting(learned.joined())

    guard let first = unknown.first else { return }
    let names = Set(unknown.map(\.answer)).sorted().map { $0.quoted() }.listed(limit: 5)
    let wording: Message = """
      the teacher cannot give \(names), so its own answers stand in for those of \
      \(unknown.count.counted(corpus.exampleNoun)), the first at \(corpus.locations[first.row].description). \
      \(setting: "labelMap") renames a label, and \(setting: "excludedLabels") leaves it out.
      """
    warnings = [DataWarning(kind: "unknown_label", wording: wording, count: unknown.count)]
  }
}
