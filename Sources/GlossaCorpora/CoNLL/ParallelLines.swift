import Glossa

/// Sentences whose words stand on one line and whose tags stand on another, or after a tab or `|||`.
private enum ParallelLines {
  /// Whether the second strings have a tag for each word of the first, and the tags mark spans.
  static func match(_ pairs: [(words: String, tags: String)]) -> Bool {
    // The tag of ATIS's EOS is an intent.
    let tags = pairs.flatMap { $0.tags.words.dropLast($0.words.words.last == "EOS" ? 1 : 0) }
    return tags.contains(where: \.hasSpanPrefix)
      && tags.share { $0 == "O" || $0.hasSpanPrefix } > 0.95
      && pairs.share { $0.words.words.count == $0.tags.words.count } > 0.8
  }

  static func row(words: String, tags: String, at location: RowLocation) -> DataRow {
    var row = DataRow(text: "", location: location)
    var tokens = words.words
    var tags = tags.words
    // ATIS wraps a sentence in BOS and EOS, and gives its intent as the last tag.
    if tokens.first == "BOS", tokens.last == "EOS", tags.count >= 2 {
      row.labels = tags.suffix(1).filter { $0 != "O" }
      tokens = tokens.dropFirst().dropLast()
      tags = tags.dropFirst().dropLast()
    }
    row.text = tokens.joined(separator: " ")
    row.tokens = tokens
    row.tags = tags
    row.checkTags()
    return row
  }

  static func reader(of rows: [DataRow]) -> any RowReader {
    let hasLabels = rows.contains { !$0.labels.isEmpty }
    let filled = rows.map { row in
      var row = row
      row.fields = [.init("text", .string(row.text))] + row.labels.map { .init("label", .string($0)) }
      return row
    }
    let detection = Detection(
      format: .parallelLines, hasLabels: hasLabels, hasTags: true, hasTokens: true,
      columns: hasLabels ? ["text", "label"] : ["text"])
    return LoadedReader(filled, detection: detection)
  }

  /// The parts of a line, if it has several. After `|||` a label may follow; with tabs, that would be a table.
  static func parts(of line: String) -> (words: String, tags: String, label: String?)? {
    let byTabs = line.split(separator: "\t").map(String.init)
    if byTabs.count == 2 { return (byTabs[0], byTabs[1], nil) }
    guard line.utf8.contains(UInt8(ascii: "|")) else { return nil }
    let cells = line.split(separator: "|||").map(String.init)
    return (2...3).contains(cells.count) ? (cells[0], cells[1], cells.dropFirst(2).first?.trimmed) : nil
  }

  static func lines(of source: TextSource) throws -> [String] {
    var lines: [String] = []
    while let batch = try source.nextLines() { lines += batch.map { source.buffer[$0.range].text } }
    while lines.last?.isBlank == true { lines.removeLast() }
    return lines
  }
}

/// A folder with sentences in `seq.in`, their tags in `seq.out` and perhaps their intents in `label`.
private struct ParallelFiles {
  private let words: DataFile
  private let tags: DataFile
  private let intents: DataFile?

  init?(_ folder: Folder) {
    guard let words = folder.file("seq.in"), let tags = folder.file("seq.out") else { return nil }
    self.words = words
    self.tags = tags
    intents = folder.file("label")
  }

  func source(context: ReadingContext) -> RowSource {
    RowSource(name: words.path) {
      let files = [words, tags] + (intents.map { [$0] } ?? [])
      let lines = try files.map {
        try ParallelLines.lines(of: TextSource($0.open(), name: $0.path, context: context))
      }
      for (file, found) in zip(files, lines) where found.count != lines[0].count {
        throw GlossaError(
          "it has \(found.count.counted("line")), but \(words.name) has \(lines[0].count.grouped)",
          remedy: "Give each sentence one line in each file.", file: file.path)
      }
      let rows = lines[0].indices.map { index in
        let location = RowLocation(file: words.path, line: index + 1)
        var row = ParallelLines.row(words: lines[0][index], tags: lines[1][index], at: location)
        if intents != nil { row.labels = [lines[2][index].trimmed].filter { !$0.isEmpty } }
        return row
      }
      return ParallelLines.reader(of: rows)
    }
  }
}

extension NamedFormat {
  static let parallelLines = NamedFormat("parallel", title: "lines of words and of tags")
}

extension TextFormat {
  static let parallelLines = TextFormat(.parallelLines) { sample in
    sample.lines.first.flatMap(ParallelLines.parts) != nil && sample.lines[0].words.count > 2
      && sample.context.options.tagColumn == nil && sample.context.options.labelColumn == nil
      && ParallelLines.match(sample.lines.compactMap(ParallelLines.parts).map { ($0.words, $0.tags) })
  } reader: { source, _ in
    let firstLine = source.line
    let rows = try ParallelLines.lines(of: source).enumerated().filter { !$1.isBlank }.map { offset, line in
      let parts = ParallelLines.parts(of: line)
      var row = ParallelLines.row(
        words: parts?.words ?? line, tags: parts?.tags ?? "",
        at: RowLocation(file: source.name, line: firstLine + offset))
      if let label = parts?.label, !label.isEmpty { row.labels = [label] }
      return row
    }
    return ParallelLines.reader(of: rows)
  }
}

extension FolderFormat {
  static let parallelLines = FolderFormat(.parallelLines) { folder, context in
    let split = SplitParts {
      $0.members(of: folder.folders, name: \.name).lazy.compactMap(ParallelFiles.init).first
    }
    guard let files = ParallelFiles(folder) ?? split.content(for: context.options.part) else { return nil }
    return FolderContents(sources: [files.source(context: context)], parts: split.parts)
  }
}
