import Glossa

/// Reads a text from each file: the files of labelled folders, or the loose files of one folder.
final class DocumentReader: RowReader {
  private typealias Document = (file: DataFile, label: String?, isWanted: Bool)

  private static let batchSize = 1024

  let detection: Detection
  private let context: ReadingContext
  private let rootLength: Int
  private var documents: ArraySlice<Document>

  init(_ folder: Folder, context: ReadingContext) {
    self.context = context
    rootLength = folder.path.utf8.count + (folder.path.hasSuffix("/") ? 0 : 1)
    detection = Detection(
      format: .folders, details: [folder.folders.isEmpty ? "a text in each file" : "one for each label"],
      hasLabels: !folder.folders.isEmpty,
      columns: folder.folders.isEmpty ? ["id", "text"] : ["id", "text", "label"])
    guard !folder.folders.isEmpty else {
      documents = folder.files.map { ($0, nil, true) }[...]
      return
    }
    let selection = LabelSelection(context.options)
    documents =
      folder.folders.flatMap { labelFolder -> [Document] in
        let label = FolderName.label(of: labelFolder.name)
        let isWanted = selection.name(for: label) != nil
        let files = labelFolder.allFiles
        let location = RowLocation(file: labelFolder.path)
        if files.isEmpty { context.log.count(.emptyFolder, at: location) }
        if files.count > labelFolder.files.count, isWanted { context.log.count(.nestedFolder, at: location) }
        return files.map { ($0, label, isWanted) }
      }[...]
    guard context.purpose == .prediction else { return }
    for file in folder.files { context.log.count(.looseFile, at: RowLocation(file: file.path)) }
  }

  var fractionRead: Double? { documents.fractionDropped }

  func nextBatch() -> [DataRow]? {
    documents.popFirst(upTo: Self.batchSize).map(Array.init)?.mapInParallel { file, label, isWanted in
      let id = String(decoding: file.path.utf8.dropFirst(rootLength), as: UTF8.self)
      var row = DataRow(
        text: "", labels: label.map { [$0] } ?? [], id: id, location: RowLocation(file: file.path))
      // The stream drops and counts an unwanted label's rows, so their files need not be opened.
      if isWanted { read(file, into: &row) }
      row.fields =
        [.init("id", .string(id)), .init("text", .string(row.text))]
        + (label.map { [.init("label", .string($0))] } ?? [])
      return row
    }
  }

  private func read(_ file: DataFile, into row: inout DataRow) {
    do {
      let (head, source) = try file.openExpanded(budget: context.budget)
      guard !ZipArchive.matches(head) else {
        return row.markDamaged(
          "this is an archive or an Office document, not text", remedy: "Save it as plain text.")
      }
      let decoder = TextDecoder(source, options: context.options)
      var bytes: [UInt8] = []
      while let block = try decoder.read() {
        if bytes.isEmpty { bytes = block } else { bytes += block }
        if let guess = decoder.firstGuess { row.note(.guessedEncoding, guess.excerpt) }
        guard bytes.count <= Limits.rowSize else {
          return row.markDamaged(Limits.longRowProblem, remedy: "Shorten it.")
        }
      }
      row.text = bytes.text
    } catch let obstacle as TextDecoder.Obstacle {
      row.markDamaged(obstacle.problem, remedy: obstacle.remedy)
    } catch {
      let error = error as? GlossaError
      row.markDamaged(error?.problem ?? "cannot read it", remedy: error?.advice ?? "Remove it.")
    }
  }
}

extension Concern {
  static let emptyFolder = Concern("empty_folder", "label folder", "with no files")
  static let nestedFolder = Concern(
    "nested_folder", "label folder", "with folders inside, whose files take the outer folder's label")
  static let looseFile = Concern("loose_file", "file", "beside the folders left out")
}
