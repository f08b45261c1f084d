extension ReadingOptions.Part {
  /// What such a part is called, in lower case.
  var names: [String] {
    switch self {
    case .training: ["train", "training"]
    case .validation: ["dev", "valid", "validation", "val", "testa"]
    case .test: ["test", "testing", "testb"]
    }
  }

  /// Those that are called just this, as `train.csv` is, or else those with it in their name, as
  /// `en_ewt-ud-train.conllu` and `train-00001.jsonl` have.
  func members<Member>(of all: [Member], name: (Member) -> String) -> [Member] {
    let exact = all.filter { names.contains(FileName(name($0)).stem) }
    return exact.isEmpty ? all.filter { name($0).nameParts.contains(where: names.contains) } : exact
  }
}

/// The parts of data that comes already split, be they files, folders, sheets or JSON keys.
struct SplitParts<Content> {
  private let found: [(part: ReadingOptions.Part, content: Content)]

  /// Asks `content` for each part.
  init(_ content: (ReadingOptions.Part) -> Content?) {
    found = ReadingOptions.Part.allCases.compactMap { part in content(part).map { (part, $0) } }
  }

  /// The parts that there are, from training to test.
  var parts: [ReadingOptions.Part] { found.map(\.part) }

  /// The wanted part or, if it is missing, the nearest: a test falls back on validation data.
  func content(for wanted: ReadingOptions.Part) -> Content? {
    (found.first { $0.part == wanted } ?? (wanted == .training ? found.first : found.last))?.content
  }
}
