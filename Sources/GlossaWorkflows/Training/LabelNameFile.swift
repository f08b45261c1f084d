/// A file with a label's name on each line and, after a tab, its description; or a table with those two columns.
struct LabelNameFile {
  private static let headers: Set<String> = ["label", "labels", "name", "names", "label name", "label_name"]

  private(set) var names: [LabelName] = []
  private var locations: [RowLocation] = []
  /// The labels so far, by their spellings and by their wordings.
  private var labelsByKey: [String: String] = [:]

  init(path: String, reading: ReadingOptions, in context: WorkflowContext) throws {
    var options = reading.forOtherData
    let isTable = ["csv", "xlsx"].contains(URL(filePath: path).pathExtension.lowercased())
    options.format = isTable ? nil : .lines
    options.hasHeader = isTable ? false : nil
    options.textColumns = isTable ? ["1"] : []
    let stream = try RowStream(contentsOf: URL(data: path), options: options)
    while let rows = try stream.nextBatch() {
      for row in rows {
        try add(
          isTable ? row.columns.map(\.value) : row.text.split(separator: "\t").map(String.init),
          at: row.location)
      }
    }
    guard names.count >= 2 else {
      throw GlossaError(
        "it has \(names.count.counted("name")), and a classifier needs two labels or more",
        remedy: "Put each label's name on a line of its own.", file: path)
    }
    let describedCount = names.count { $0.description != nil }
    context.noteReading(
      "\(path): \(names.count.counted("label name")), \(describedCount.grouped) with a description")
    warn(of: "name_without_words", "with no word and no description, which a model cannot go by", in: context)
    {
      !$0.wording.contains(where: \.isLetter)
    }
    warn(of: "name_with_description", "may include a description, which belongs after a tab", in: context) {
      name in
      describedCount == 0 && [": ", " - ", "  ", ";"].contains { name.label.contains($0) }
    }
  }

  private mutating func add(_ cells: [String], at location: RowLocation) throws {
    let cells = cells.map(\.trimmed).filter { !$0.isEmpty }
    guard let label = cells.first else { return }
    let name = LabelName(label, description: cells.count > 1 ? cells.dropFirst().joined(separator: " ") : nil)
    let isHeader =
      Self.headers.contains(label.lowercased())
      && name.description?.lowercased() ?? "description" == "description"
    // "name" alone may be a label, as beside "address" and "phone".
    if names.isEmpty, isHeader, name.description != nil || label.lowercased() != "name" { return }
    func refuse(_ problem: String, _ remedy: Message) -> GlossaError {
      GlossaError(problem, remedy: remedy, file: location.file, line: location.line)
    }
    if names.isEmpty, label == "[" || label.hasPrefix("[\"") || label.hasPrefix("{") {
      throw refuse(
        "this is JSON", "Put each label's name on a line of its own, and any description after a tab.")
    }
    for key in Set([label, name.wording]) {
      guard let earlier = labelsByKey.updateValue(label, forKey: key) else { continue }
      throw refuse("\(label.quoted()) repeats \(earlier.quoted())", "Name each label once.")
    }
    names.append(name)
    locations.append(location)
  }

  private func warn(
    of kind: String, _ problem: String, in context: WorkflowContext, where isAmiss: (LabelName) -> Bool
  ) {
    let found = names.indices.filter { isAmiss(names[$0]) }
    guard !found.isEmpty else { return }
    context.warn(
      kind, "\(found.count.counted("label name")) \(problem)",
      places: found.prefix(3).map { "\(locations[$0]): \(names[$0].label.quoted())" })
  }
}
