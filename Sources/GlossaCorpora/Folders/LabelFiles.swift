import Glossa

/// A few text files that each hold many rows: their own labelled ones, or the texts of the label that they are named for.
struct LabelFiles {
  /// More files than this are documents.
  private static let fileLimit = 200
  private static let alignedLimit = 5

  let files: [DataFile]
  let context: ReadingContext

  /// What to read, or `nil` if the files are documents with one text each.
  func sources() -> [RowSource]? {
    guard context.purpose.wantsLabels, context.options.namedFormat == nil,
      (2...Self.fileLimit).contains(files.count)
    else { return nil }
    // Looking must leave no warnings behind.
    let probe = ReadingContext(
      options: context.options, purpose: .inspection, formats: context.formats, budget: context.budget)
    if files.count <= Self.alignedLimit, let aligned = aligned(context: probe) {
      return [
        RowSource(name: aligned.texts.path, companions: aligned.labels.map(\.file.path)) {
          try aligned.reader(context: context)
        }
      ]
    }
    guard files.allSatisfy({ holdsLines($0, context: probe) }) else { return nil }
    if files.allSatisfy({ hasAnswers($0, context: probe) }) { return files.map { RowSource($0) } }
    guard let labels else { return nil }
    context.log.add(
      "label_files",
      "took each line of \(files.map(\.path).listed(limit: 3)) for a text, and its file's name for its label; \(setting: "format", "folders") reads each file as one text"
    )
    return zip(files, labels).map { file, label in
      RowSource(name: file.path) { try LabelFileReader(TextSource(file, context: context), label: label) }
    }
  }

  /// The words that tell the files' names apart, as in `train_pos.txt` and `rt-polarity.neg`. Numbered files have none.
  private var labels: [String]? {
    var names = files.map { file in
      let name = file.name.lowercased().hasSuffix(".gz") ? file.name.dropLast(3) : file.name[...]
      return name.lowercased().hasSuffix(".txt") ? name.dropLast(4) : name
    }
    let isMark: (Character) -> Bool = { "._- ".contains($0) }
    while let end = names[0].firstIndex(where: isMark), case let start = names[0][...end],
      names.allSatisfy({ $0.hasPrefix(start) })
    {
      names = names.map { $0.dropFirst(start.count) }
    }
    while let start = names[0].lastIndex(where: isMark), case let end = names[0][start...],
      names.allSatisfy({ $0.hasSuffix(end) })
    {
      names = names.map { $0.dropLast(end.count) }
    }
    let areWords = names.allSatisfy { !$0.isEmpty && !$0.contains(where: \.isNumber) }
    return areWords && Set(names).count == names.count ? names.map(String.init) : nil
  }

  /// The files as texts and their labels, if all but one hold labels.
  private func aligned(context: ReadingContext) -> AlignedFiles? {
    guard let names = labels else { return nil }
    let holdLabels = files.map { file in
      (try? TextSource(file, context: context)).map {
        AlignedFiles.holdsLabels(TextSample($0, context: context).lines)
      }
    }
    guard holdLabels.count(where: { $0 != true }) == 1, let texts = holdLabels.firstIndex(of: false) else {
      return nil
    }
    let others = files.indices.filter { $0 != texts }
    return AlignedFiles(texts: files[texts], labels: others.map { (names[$0], files[$0]) })
  }

  /// Whether the file has several lines, and neither the empty lines between paragraphs nor prose wrapped at a margin.
  private func holdsLines(_ file: DataFile, context: ReadingContext) -> Bool {
    guard let source = try? TextSource(file, context: context) else { return false }
    let sample = TextSample(source, context: context)
    let lengths = sample.lines.map(\.utf8.count)
    let margin = lengths.max() ?? 0
    let isWrapped =
      lengths.count > 4 && (60...100).contains(margin) && lengths.share { $0 > margin - 12 } > 0.7
    return lengths.count > 1 && 10 * sample.breakCount <= lengths.count && !isWrapped
  }

  private func hasAnswers(_ file: DataFile, context: ReadingContext) -> Bool {
    guard let reader = try? TextSource(file, context: context).reader(context: context) else {
      return false
    }
    return reader.detection.hasAnswers(for: .inspection)
  }
}

/// Reads the lines of one label's file.
private final class LabelFileReader: RowReader {
  let detection = Detection(
    format: .folders, details: ["a file for each label"], hasLabels: true, columns: ["text", "label"])
  private let source: TextSource
  private let label: String

  init(_ source: TextSource, label: String) {
    self.source = source
    self.label = label
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextLines()?.filter { !source.isBlank($0) }.map { line in
      var row = DataRow(
        text: source.buffer[line.range].text, labels: [label], location: source.location(of: line))
      row.fields = [.init("text", .string(row.text)), .init("label", .string(label))]
      return row
    }
  }
}
