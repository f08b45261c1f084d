import Glossa

/// Decides whether the numbers in one file's labels or tags have names, and warns where they seem to need some.
struct ClassNaming {
  enum Answers: String {
    case labels, tags
  }

  private let file: String
  private let archive: Folder?
  private let detection: Detection
  private let context: ReadingContext

  /// The labels that the options call by numbers, as a model that was trained on numbers does.
  let numbersInOptions: Set<String>

  /// Where the names came from, for the summary.
  private(set) var details: [String] = []

  init(file: String, archive: Folder?, detection: Detection, context: ReadingContext) {
    self.file = file
    self.archive = archive
    self.detection = detection
    self.context = context
    let options = context.options
    let named = [
      options.knownLabels, Array(options.labelMap.keys), options.includedLabels, options.excludedLabels,
    ]
    numbersInOptions = Set(named.joined().filter { Int($0) != nil })
  }

  /// The name of each number, if the answers in the file's first `rows` are numbers that its data set names.
  mutating func names(of answers: Answers, in rows: [DataRow]) -> [String: String]? {
    guard let column = answers == .labels ? detection.labelColumn : detection.tagColumn else { return nil }
    var numbers = Set<Int>()
    for index in rows.indices {
      for answer in answers == .labels ? rows[index].labels : rows[index].tags ?? [] {
        guard let number = Int(answer) else { return nil }
        numbers.insert(number)
      }
    }
    guard !numbers.isEmpty else { return nil }
    let features =
      detection.features.map { DatasetFeatures([$0], source: "its metadata") }
      ?? DatasetFeatures.find(besides: file, in: archive, context: context)
    guard let features, detection.textColumns.allSatisfy(features.has), let names = features.names(in: column)
    else {
      warn(of: answers, in: column, numbers: numbers)
      return nil
    }
    // Whoever calls a label by its number means the numbers, unless they are its names, as stars are.
    guard numbersInOptions.isSubset(of: names.values) else { return nil }
    details.append("\(answers) named by \(features.source)")
    return names
  }

  private func warn(of answers: Answers, in column: String, numbers: Set<Int>) {
    // Stars, and the 0 and 1 of a spreadsheet, are what their owner wrote. Data sets number their classes from 0.
    let isCoded =
      answers == .tags || numbers.contains(0) && [.jsonLines, .parquet].contains(detection.format)
    guard isCoded, numbersInOptions.isEmpty, context.options.part == .training, context.purpose != .prediction
    else { return }
    if answers == .labels,
      let other = detection.otherColumns.first(where: ["label_text", "label_name"].contains)
    {
      return context.log.add(
        "numbered_labels",
        "\(file): the labels in \(column.quoted()) are numbers; for their names, pass \(setting: "labelColumn", other)"
      )
    }
    let recipe = numbers.filter { $0 >= 0 }.sorted().prefix(2).map { number -> Message in
      let name = answers == .labels ? "NAME" : number == 0 ? "O" : "B-NAME"
      return "\(setting: "labelMap", "\(number)=\(name)")"
    }
    context.log.add(
      "numbered_\(answers)",
      "\(file): the \(answers.rawValue) in \(column.quoted()) are numbers, and no metadata was found that names them; to name them, pass \(recipe.joined(separator: " ")) and so on"
    )
  }
}
