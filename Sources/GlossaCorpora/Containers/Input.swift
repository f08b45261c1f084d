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

  var canBeReadAgain: Bool { folder != nil || path != Self.standardInput }

  /// The share of a plain or gzipped file that has been read.
  var fractionRead: Double? {
    var status = stat()
    guard folder == nil, stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_size > 0
    else { return nil }
    return Double(budget.readSize) / Double(status.st_size)
  }

  /// What there is to read, and the parts that the input is split into, if any.
  func open(context: ReadingContext) throws -> (sources: [RowSource], parts: [ReadingOptions.Part]) {
    var status = stat()
    if folder == nil, path != Self.standardInput, stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR
    {
      folder = try Folder(listing: path, budget: budget)
    }
    if folder == nil {
      let (path, name, budget) = (path == Self.standardInput ? nil : path, name, budget)
      let file = DataFile(name: name, path: name) { try FileSource(path: path, name: name, budget: budget) }
      switch try file.contents(context: context) {
      case .archive(let archive): folder = archive
      case .text(let text): return ([.text(text)], [])
      }
    }
    return try folder.map { try FolderLayout(context: context).sources(in: $0) } ?? ([], [])
  }
}

/// Something that rows can be read from.
enum RowSource {
  case text(TextSource)
  /// A file that has not been opened yet, inside so many archives.
  case file(DataFile, depth: Int)
  /// Labelled folders, or a folder of loose texts.
  case documents(Folder)
  case assistant(AssistantExport)
  case workbook(Workbook)
}

extension DataFile {
  enum Contents {
    case archive(Folder)
    case text(TextSource)
  }

  /// Opens the file as what its first bytes show it to be.
  func contents(context: ReadingContext) throws -> Contents {
    let (head, source) = try openExpanded(budget: context.budget)
    if ZipArchive.matches(head) {
      let archive = try ZipArchive(bytes: source.readToEnd(), name: path, budget: context.budget)
      return .archive(try Folder(archive: path, entries: archive.entries()))
    }
    if TarArchive.matches(head) {
      let archive = try TarArchive(bytes: source.readToEnd(), name: path, log: context.log)
      return .archive(try Folder(archive: path, entries: archive.entries()))
    }
    return .text(try TextSource(source, name: path, context: context))
  }
}

extension URL {
  /// The path for messages and system calls. A relative one stays relative, as the user gave it.
  var givenPath: String {
    baseURL == nil || baseURL?.path == FileManager.default.currentDirectoryPath ? relativePath : path
  }

  /// The URL that stands for standard input wherever data is read. The command line writes it as `-`.
  package static var standardInputData: URL { URL(filePath: "/dev/stdin") }
}
