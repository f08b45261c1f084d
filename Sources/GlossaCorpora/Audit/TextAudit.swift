import Glossa

/// The checks on a corpus's texts.
struct TextAudit<Example: CorpusExample> {
  private let corpus: Corpus<Example>
  private let log: WarningLog
  private let hashes: [UInt64]
  /// The position of the first example with each text.
  private let firsts: [UInt64: Int]

  init(_ corpus: Corpus<Example>, log: WarningLog) {
    self.corpus = corpus
    self.log = log
    hashes = corpus.examples.mapInParallel { TextIdentity.hash(of: $0.plainText) }
    firsts = Dictionary(zip(hashes, corpus.indices)) { first, _ in first }
  }

  /// Finds duplicates, and texts that stand under different labels or tags.
  func checkRepeats() {
    func answer(_ index: Int) -> [String] {
      Example.kind == .labeledText ? corpus[index].answers.sorted() : corpus[index].answers
    }
    var conflicted = Set<Int>()
    for (index, hash) in hashes.enumerated() {
      guard let first = firsts[hash], first != index else { continue }
      var text: String { corpus[index].plainText.quoted(limit: 40) }
      let (here, there) = (corpus.locations[index], corpus.locations[first])
      if answer(index) == answer(first) {
        log.count(.duplicate, at: here, "\(text), as at \(there.description(besides: here))")
      } else if conflicted.insert(first).inserted {
        let detail =
          Example.kind == .labeledText
          ? "\(text) is \(answer(index).listed()) here, but \(answer(first).listed()) at"
          : "\(text) has other tags at"
        log.count(
          Example.kind == .labeledText ? .conflictingLabels : .conflictingTags, at: here,
          "\(detail) \(there.description(besides: here))")
      }
    }
  }

  /// Finds UTF-8 that some program has read as Windows-1252 and saved again, in the start of each text.
  func checkEncoding() {
    guard Example.kind == .labeledText else { return }
    let isGarbled = corpus.examples.mapInParallel { example in
      example.plainText.withBytes { text in
        let start = Bytes(rebasing: text.prefix(500))
        guard start.position(of: 0xC3, in: start.indices) < start.count else { return false }
        return ["Ã©", "Ã¨", "Ã¤", "Ã¶", "Ã¼", "Ã±", "Ã³", "Ã§", "â€"].contains {
          start.position(of: $0) != nil
        }
      }
    }
    for index in corpus.indices where isGarbled[index] {
      log.count(.garbledText, at: corpus.locations[index], corpus[index].plainText.quoted())
    }
  }

  /// Lists each group of texts that are near-copies of one another, and not merely equal.
  func checkNearCopies() {
    var sets = ExampleGroups.nearCopies(in: corpus.examples)
    let distinct = corpus.indices.filter { firsts[hashes[$0]] == $0 }
    let groups = Dictionary(grouping: distinct) { sets.first(withItem: $0) }.values.filter { $0.count > 1 }
    for members in groups.sorted(by: { ($0.count, $1[0]) > ($1.count, $0[0]) }) {
      let here = corpus.locations[members[0]]
      let others = members.dropFirst().map { corpus.locations[$0].description(besides: here) }
      let text = corpus[members[0]].plainText.quoted(limit: 40)
      log.count(.nearCopies, at: here, "\(text), nearly as at \(others.listed(limit: 20))")
    }
  }
}

extension RowLocation {
  /// This place, without its file if `other` has named that already.
  fileprivate func description(besides other: RowLocation) -> String {
    guard file == other.file, let place = record.map({ "record \($0)" }) ?? line.map({ "line \($0)" }) else {
      return description
    }
    return place
  }
}

extension Concern {
  static let duplicate = Concern(
    "duplicate", "duplicate", "of an earlier example; equal texts stay on one side of every split")
  static let conflictingLabels = Concern(
    "conflict", "text", "under two different labels; choose one label for each")
  static let conflictingTags = Concern(
    "conflict", "sentence", "tagged in two different ways; choose one way for each")
  static let garbledText = Concern(
    "garbled_text", "text",
    "with marks such as Ã©, left by reading UTF-8 as Windows-1252; export the data again")
  static let nearCopies = Concern(
    "near_duplicate", "group",
    "of near-copies; each stays on one side of every split, and counts once in an interval")
}
