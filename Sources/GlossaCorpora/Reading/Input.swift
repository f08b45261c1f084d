import Glossa

/// One path that the user named, opened far enough to know which files hold its rows.
final class Input {
  private static let standardInput = URL.standardInputData.path

  let name: String
  let budget = ExpansionBudget()
  private let path: String
  /// The listing of a folder or an archive, kept so that each part of a split corpus need not make it again.
  private var folder: Folder?

  init(_ url: URL) {
    path = url.givenPath
    name = path == Self.standardInput ? "standard input" : path
  }

  /// The listing of the archive that this is, if it is one.
  var archive: Folder? { folder?.isArchive == true ? folder : nil }

  var canBeReadAgain: Bool { folder != nil || path != Self.standardInput }

  /// The share of a plain or gzipped file that has been read.
  var fractionRead: Double? {
    var status = stat()
    guard folder == nil, stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_size > 0
    else { return nil }
    return Double(budget.readSize) / Double(status.st_size)
  }

  /// What there is to read, and the parts that the input is split into, if any.
  func open(context: ReadingContext) throws -> FolderContents {
    var status = stat()
    if folder == nil, path != Self.standardInput, stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR
    {
      folder = try Folder(listing: path, budget: budget)
    }
    if folder == nil {
      let (name, budget) = (name, budget)
      let path = path == Self.standardInput ? nil : path
      let isFile = status.st_mode & S_IFMT == S_IFREG
      let file = DataFile(name: name, path: name, diskPath: isFile ? path : nil) {
        try FileSource(path: path, name: name, budget: budget)
      }
      if isFile, context.options.namedFormat ?? .brat == .brat, let text = BratReader.textPath(beside: name) {
        let source = RowSource(name: name) { BratReader(file, textPath: text, context: context) }
        return FolderContents(sources: [source])
      }
      switch try FileContents(file, context: context) {
      case .archive(let archive): folder = archive
      case .rows(let reader): return FolderContents(sources: [RowSource(name: name) { reader }])
      }
    }
    return try folder.map { try FolderLayout(context: context).contents(of: $0) }
      ?? FolderContents(sources: [])
  }
}
