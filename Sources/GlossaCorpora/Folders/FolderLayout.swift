import Glossa

/// Tells what a folder or an archive is: an export, a split corpus, data files or labelled folders.
struct FolderLayout {
  typealias Part = ReadingOptions.Part
  private typealias Members = (files: [DataFile], folders: [Folder])

  /// Up to this many files without a telling extension may be the parts of a corpus rather than documents.
  private static let fewFiles = 12

  let context: ReadingContext

  /// What the folder holds, in a format of its own or else as ``plainContents(of:)`` finds.
  func contents(of folder: Folder) throws -> FolderContents {
    for definition in context.definitions(FolderFormat.self) where context.options.format != .folders {
      if let contents = try definition.contents(folder, context) { return contents }
    }
    return try plainContents(of: folder)
  }

  /// What the folder holds as a split corpus, as data files or as labelled folders.
  func plainContents(of folder: Folder) throws -> FolderContents {
    if let split = split(of: folder), let chosen = split.content(for: context.options.part) {
      if context.options.part == .training { warnOfData(in: folder, outside: split) }
      context.log.warnOfMissingShards(among: chosen.files)
      let sources = try chosen.folders.flatMap { try contents(of: $0).sources }
      let labelFiles =
        chosen.files.contains(where: isData)
        ? nil : LabelFiles(files: chosen.files, context: context).sources()
      return FolderContents(
        sources: sources + (labelFiles ?? chosen.files.map { RowSource($0) }), parts: split.parts)
    }
    if context.options.format == .folders { return FolderContents(sources: [documents(in: folder)]) }
    // An archive often wraps everything in one folder.
    if folder.folders.count == 1, let inner = folder.folders.first,
      !folder.files.contains(where: isData),
      holdsCorpus(inner)
        || folder.isArchive && (1...Self.fewFiles).contains(inner.files.count { !Self.isAside($0) })
    {
      return try contents(of: inner)
    }
    return FolderContents(sources: try unsplitSources(in: folder))
  }

  private func documents(in folder: Folder) -> RowSource {
    RowSource(name: folder.path) { DocumentReader(folder, context: context) }
  }

  private func unsplitSources(in folder: Folder) throws -> [RowSource] {
    let below = folder.folders.flatMap(\.allFiles)
    if below.count > 0, below.share(where: isData) <= 0.5 { return [documents(in: folder)] }
    var files = folder.files.filter(isData)
    if files.isEmpty, let example = below.first(where: isData) {
      throw GlossaError(
        "its folders hold data files, not a text in each file",
        remedy: folder.folders.first { split(of: $0) != nil }.map {
          "Name one of the folders, such as \($0.path)."
        }
          ?? "Name the files to read, such as \(example.path).",
        file: folder.path)
    }
    if files.isEmpty {
      files = folder.files.filter { !Self.isAside($0) }
      let isDocuments =
        files.count > 1 && context.purpose != .examples(.taggedSentence) && context.options.namedFormat == nil
      if isDocuments {
        return LabelFiles(files: files, context: context).sources() ?? [documents(in: folder)]
      }
    }
    let chosen = Set(files.map(\.path))
    for file in folder.files + below where !chosen.contains(file.path) && !Self.isAside(file) {
      context.log.count(.otherFile, at: RowLocation(file: file.path))
    }
    context.log.warnOfMissingShards(among: files)
    return files.map { RowSource($0) }
  }

  /// The files and folders of each part, if the folder is split rather than just labelled.
  private func split(of folder: Folder) -> SplitParts<Members>? {
    let partNames = Part.allCases.flatMap(\.names)
    let areAllParts =
      folder.folders.count > 1 && context.options.format != .folders
      && folder.folders.allSatisfy { partNames.contains($0.name.lowercased()) }
    let split = SplitParts { part -> Members? in
      // "train" may be a label, as "bus" is. Such a folder holds texts rather than a corpus.
      let folders = part.members(of: folder.folders.filter { areAllParts || holdsCorpus($0) }, name: \.name)
      guard folders.isEmpty else { return ([], folders) }
      // Documents, and the notes beside label folders, may be called anything.
      let mayBeAny =
        folder.files.count <= Self.fewFiles && folder.folders.count < 2
        && !folder.files.contains(where: isData)
      let files = part.members(of: folder.files.filter { mayBeAny || isData($0) }, name: \.name)
      return files.isEmpty ? nil : (files, [])
    }
    let isLoneTraining = split.parts == [.training] && split.content(for: .training)?.folders.isEmpty == false
    return split.parts.count > 1 || isLoneTraining ? split : nil
  }

  private func warnOfData(in folder: Folder, outside split: SplitParts<Members>) {
    let members = split.parts.compactMap(split.content)
    let used = Set(members.flatMap { $0.files.map(\.path) + $0.folders.map(\.path) })
    for path in folder.files.filter(isData).map(\.path) + folder.folders.map(\.path)
    where !used.contains(path) {
      context.log.count(.outsideSplit, at: RowLocation(file: path))
    }
  }

  private func holdsCorpus(_ folder: Folder) -> Bool {
    !folder.folders.isEmpty || folder.files.prefix(100).contains(where: isData)
      || ReadingOptions.Part.allCases.count(where: {
        !$0.members(of: Array(folder.files.prefix(Self.fewFiles)), name: \.name).isEmpty
      }) > 1
  }

  private func isData(_ file: DataFile) -> Bool {
    // The test for plain text spares 100,000 documents the slower one.
    guard !file.name.utf8.reversed().starts(with: ".txt".utf8.reversed()) else { return false }
    guard !Self.isAside(file) else { return false }
    let pathExtension = FileName(file.name).pathExtension
    return DataFormat(fileName: file.name) != nil || ["zip", "tar", "tgz", "arrow"].contains(pathExtension)
      || context.formats.contains { $0.format.extensions.contains(pathExtension) }
  }

  /// Whether the file is about the data rather than data.
  private static func isAside(_ file: DataFile) -> Bool {
    ["readme", "license", "licence", "citation", "changelog"].contains(FileName(file.name).stem)
      && DataFormat(fileName: file.name) == nil
      || ["dataset_info.json", "dataset_infos.json", "dataset_dict.json"].contains(file.name)
  }
}

extension Concern {
  static let outsideSplit = Concern("outside_split", "item", "beside train, dev and test left out")
  static let outsideData = Concern("outside_data", "item", "beside the folder \"data\" left out")
  static let otherFile = Concern("other_file", "file", "in no known data format left out")
}
