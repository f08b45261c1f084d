import Glossa

/// Reads brat's standoff format: each `NAME.txt` is a text, and `NAME.ann` beside it lists its spans.
///
/// Only the lines of spans are read, such as `T1⇥PER 0 10⇥Mira Olsen`. Relations, events and notes are not.
final class BratReader: RowReader {
  private typealias Document = (text: DataFile, annotations: DataFile)

  let detection = Detection(format: .brat, hasTags: true, columns: ["id", "text"])
  private let context: ReadingContext
  private var documents: ArraySlice<Document> = []

  static func isAnnotations(_ file: DataFile) -> Bool {
    file.name.utf8.reversed().starts(with: ".ann".utf8.reversed())
  }

  init(_ folder: Folder, context: ReadingContext) {
    self.context = context
    let files = folder.allFiles
    var annotations = Dictionary(files.filter(Self.isAnnotations).map { ($0.path.dropLast(4), $0) }) {
      first, _ in first
    }
    for file in files where file.name.hasSuffix(".txt") {
      if let match = annotations.removeValue(forKey: file.path.dropLast(4)) {
        documents.append((file, match))
      } else {
        context.log.count(.unpairedFile, at: RowLocation(file: file.path))
      }
    }
    for path in annotations.values.map(\.path).sorted() {
      context.log.count(.unpairedFile, at: RowLocation(file: path))
    }
  }

  /// Reads one file of annotations on disk, with the text at `textPath`.
  init(_ annotations: DataFile, textPath: String, context: ReadingContext) {
    self.context = context
    let budget = context.budget
    let text = DataFile(name: URL(filePath: textPath).lastPathComponent, path: textPath) {
      try FileSource(path: textPath, name: textPath, budget: budget)
    }
    documents = [(text, annotations)]
  }

  /// The path of the text that lies beside `path`, if that names annotations.
  static func textPath(beside path: String) -> String? {
    let text = String(path.dropLast(4)) + ".txt"
    return path.hasSuffix(".ann") && FileManager.default.fileExists(atPath: text) ? text : nil
  }

  var fractionRead: Double? { documents.fractionDropped }

  func nextBatch() throws -> [DataRow]? { try documents.popFirst(upTo: 256)?.map(row) }

  private func row(of document: Document) throws -> DataRow {
    let text = try TextSource(document.text.open(), name: document.text.path, context: context)
    while !text.isComplete { try text.extendForRow(remedy: "Shorten it.") }
    let id = String(document.text.name.dropLast(4))
    var row = DataRow(text: text.unread.text, id: id, location: RowLocation(file: document.annotations.path))
    row.fields = [.init("id", .string(id)), .init("text", .string(row.text))]
    row.offsetSpans = []
    let source = try TextSource(
      document.annotations.open(), name: document.annotations.path, context: context)
    while let lines = try source.nextLines() {
      for line in lines where source.buffer[line.range].first == UInt8(ascii: "T") {
        let entry = source.buffer[line.range].text
        // A span's text that holds a line break runs on into the next line, which may start with a T too.
        guard entry.prefix(40).contains("\t") || entry.dropFirst().first?.isNumber == true else { continue }
        guard let spans = Self.spans(in: entry) else {
          return DataRow(
            damagedAt: source.location(of: line), "\(entry.quoted()) is no span",
            remedy: "Write an id, a tab, the label with its start and end, a tab and the text.")
        }
        if spans.count > 1 { row.note(.brokenSpan, entry.quoted()) }
        row.offsetSpans?.append(contentsOf: spans)
      }
    }
    return row
  }

  /// The span of one line, or each piece of one such as `LOC 0 5;16 23`.
  private static func spans(in line: String) -> [OffsetSpan]? {
    let cells = line.split(separator: "\t", maxSplits: 2).map(String.init)
    // An editor may have turned the tabs into spaces.
    let words =
      cells.count > 1 ? cells[1].replacing(";", with: " ").words : Array(line.words.dropFirst().prefix(3))
    let numbers = words.dropFirst().map { Int($0) }.prefix { $0 != nil }.compactMap { $0 }
    guard let label = words.first, !numbers.isEmpty, numbers.count.isMultiple(of: 2) else { return nil }
    let text = cells.count > 2 && numbers.count == 2 ? cells[2] : nil
    return stride(from: 0, to: numbers.count, by: 2).map {
      OffsetSpan(start: numbers[$0], end: numbers[$0 + 1], label: label, text: text)
    }
  }
}

extension Concern {
  static let unpairedFile = Concern("unpaired_file", "file", "left out for lacking its .txt or .ann file")
  static let brokenSpan = Concern(
    "discontinuous_span", "span", "in several pieces, each read as a span of its own")
}

extension NamedFormat {
  static let brat = NamedFormat("brat", title: "brat annotations", extensions: ["ann"])
}

extension FolderFormat {
  static let brat = FolderFormat(.brat) { folder, context in
    func isCollection(_ folder: Folder) -> Bool {
      folder.files.prefix(100).contains(where: BratReader.isAnnotations)
    }
    func isSplit(_ folder: Folder) -> Bool {
      ReadingOptions.Part.allCases.contains { !$0.members(of: folder.folders, name: \.name).isEmpty }
    }
    // The folders of a split come here one by one.
    guard
      isCollection(folder)
        || folder.first(depth: 3, where: isCollection) != nil && folder.first(depth: 1, where: isSplit) == nil
    else { return nil }
    return FolderContents(sources: [RowSource(name: folder.path) { BratReader(folder, context: context) }])
  }
}

extension TextFormat {
  static let brat = TextFormat(.brat) { sample in
    sample.pathExtension == "ann"
  } reader: { source, _ in
    throw GlossaError(
      "brat keeps its annotations apart from their texts",
      remedy:
        "Name the folder that holds both the .ann and the .txt files, or put the .txt beside this file.",
      file: source.name)
  }
}
