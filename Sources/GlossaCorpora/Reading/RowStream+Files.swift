import Glossa

extension RowStream {
  /// The paths of the files in a folder on disk that hold its data, in any of its parts.
  ///
  /// What stands beside the data, such as a report beside `train` and `test`, is not among them. In a folder
  /// that has a format of its own, or that cannot be made sense of, every file counts.
  package static func files(inFolder path: String, options: ReadingOptions) -> [String] {
    guard let folder = try? Folder(listing: path, budget: ExpansionBudget()) else { return [] }
    guard let sources = try? plainSources(in: folder, options: options) else {
      return folder.allFiles.map(\.path)
    }
    let isDocuments = sources.contains(folder.path)
    let files = folder.files.filter { sources.contains($0.path) || (isDocuments && folder.folders.isEmpty) }
    let folders = folder.folders.filter { inner in
      isDocuments || sources.contains { $0 == inner.path || $0.hasPrefix(inner.path + "/") }
    }
    return (files + folders.flatMap(\.allFiles)).map(\.path)
  }

  /// The path of the file that is read along with the file at `path`, as brat's text is with its annotations.
  package static func companion(ofFile path: String) -> String? { BratReader.textPath(beside: path) }

  /// The paths of the files and folders that rows come from, unless the folder has a format of its own.
  private static func plainSources(in folder: Folder, options: ReadingOptions) throws -> Set<String>? {
    var paths: Set<String> = []
    for part in ReadingOptions.Part.allCases {
      var options = options
      options.part = part
      let context = ReadingContext(options: options, purpose: .inspection)
      let formats = context.definitions(FolderFormat.self)
      guard try formats.allSatisfy({ try $0.contents(folder, context) == nil }) else { return nil }
      let contents = try FolderLayout(context: context).plainContents(of: folder)
      paths.formUnion(contents.sources.flatMap { [$0.name] + $0.companions })
      if contents.parts.isEmpty { break }
    }
    return paths
  }
}
