/// What a file turns out to be, once it is opened.
enum FileContents {
  case archive(Folder)
  case rows(any RowReader)

  /// Opens the file as what its first bytes show it to be.
  init(_ file: DataFile, context: ReadingContext) throws {
    let (head, source) = try file.openExpanded(budget: context.budget)
    if ZipArchive.matches(head) {
      let archive = try ZipArchive(bytes: source.readToEnd(), name: file.path, budget: context.budget)
      self = .archive(try Folder(archive: file.path, entries: archive.entries(log: context.log)))
    } else if TarArchive.matches(head) {
      let archive = try TarArchive(bytes: source.readToEnd(), name: file.path, log: context.log)
      self = .archive(try Folder(archive: file.path, entries: archive.entries()))
    } else if let binary = context.definitions(BinaryFormat.self).first(where: { $0.matches(head) }) {
      var file = file
      if file.name.lowercased().hasSuffix(".gz") { file.diskPath = nil }
      self = .rows(try binary.reader(file, source, context))
    } else {
      self = .rows(try TextSource(source, name: file.path, context: context).reader(context: context))
    }
  }
}
