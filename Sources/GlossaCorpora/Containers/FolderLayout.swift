import Glossa

/// Tells what a folder or an archive is: an export, a split corpus, data files or labelled folders.
struct FolderLayout {
  typealias Part = ReadingOptions.Part

  let context: ReadingContext
  /// How many archives stand around the folder.
  var depth = 0

  func sources(in folder: Folder) throws -> (sources: [RowSource], parts: [Part]) {
    if context.options.format == .folders, split(of: folder).isEmpty {
      return ([.documents(folder)], [])
    }
    if let export = try export(in: folder) { return ([export], []) }
    let split = split(of: folder)
    if let chosen = split.first(where: { $0.part == context.options.part }) ?? split.last {
      let sources = try chosen.folders.flatMap { try self.sources(in: $0).sources }
      return (sources + chosen.files.map { .file($0, depth: depth) }, split.map(\.part))
    }
    // An archive often wraps everything in one folder.
    if folder.folders.count == 1, let inner = folder.folders.first,
      !folder.files.contains(where: Self.isData),
      Self.holdsCorpus(inner) || inner.files.count == 1
        || context.purpose != .examples(.labeledText) && folder.files.isEmpty && isSplit(inner)
    {
      return try sources(in: inner)
    }
    return (try unsplitSources(in: folder), [])
  }

  private func unsplitSources(in folder: Folder) throws -> [RowSource] {
    let below = folder.folders.flatMap(\.allFiles)
    if below.count > 0, below.share(where: Self.isData) <= 0.5 { return [.documents(folder)] }
    var files = folder.files.filter(Self.isData)
    if files.isEmpty, let example = below.first(where: Self.isData) {
      throw GlossaError(
        "its folders hold data files, not a text in each file",
        remedy: "Name the files to read, such as \(example.path).",
        file: folder.path)
    }
    if files.isEmpty {
      files = folder.files.filter { !Self.isAside($0) }
      let isDocuments =
        files.count > 1 && context.purpose != .examples(.taggedSentence) && context.options.format == nil
      if isDocuments { return [.documents(folder)] }
    }
    let chosen = Set(files.map(\.path))
    for file in folder.files + below where !chosen.contains(file.path) && !Self.isAside(file) {
      context.log.count(.otherFile, at: RowLocation(file: file.path))
    }
    return files.map { .file($0, depth: depth) }
  }

  /// A workbook, or an assistant's export.
  private func export(in folder: Folder) throws -> RowSource? {
    if folder.folder("xl")?.file("workbook.xml") != nil {
      return .workbook(try Workbook(folder, context: context))
    }
    if folder.file("[Content_Types].xml") != nil || folder.file("mimetype") != nil
      || folder.folder("Index")?.file("Document.iwa") != nil
    {
      throw GlossaError(
        "this is an office document, but no Excel workbook", remedy: "Export it as .xlsx or CSV.",
        file: folder.path)
    }
    if let agent = folder.first(
      depth: 2, where: { $0.file("agent.json") != nil && $0.folder("intents") != nil })
    {
      return .assistant(try AssistantExport(dialogflow: agent, context: context))
    }
    if let models = folder.first(depth: 3, where: { $0.name == "interactionModels" }) {
      return .assistant(try AssistantExport(alexaPackage: models, context: context))
    }
    let bot = folder.first(depth: 3) { $0.folder("BotLocales") != nil }
    return try bot.map { .assistant(try AssistantExport(lexV2: $0, context: context)) }
  }

  private func isSplit(_ folder: Folder) -> Bool { !split(of: folder).isEmpty }

  /// The files and folders of each part, if the folder holds a training part and is not just labels.
  private func split(of folder: Folder) -> [(part: Part, files: [DataFile], folders: [Folder])] {
    let split = Part.allCases.compactMap { part -> (part: Part, files: [DataFile], folders: [Folder])? in
      // "train" may be a label, as "bus" is. Such a folder holds texts rather than a corpus.
      let folders = part.members(of: folder.folders.filter(Self.holdsCorpus), name: \.name)
      let files =
        folders.isEmpty ? part.members(of: folder.files.filter { !Self.isAside($0) }, name: \.name) : []
      // Documents may be called anything, so among many files only data files count.
      let data = files.filter(Self.isData)
      let kept = data.isEmpty && folder.files.count <= 12 ? files : data
      return folders.isEmpty && kept.isEmpty ? nil : (part, kept, folders)
    }
    guard let first = split.first else { return [] }
    let standsAlone =
      first.part == .training
      && (folder.folders.isEmpty ? first.files.contains(where: Self.isData) : !first.folders.isEmpty)
    return split.count > 1 || standsAlone ? split : []
  }

  private static func holdsCorpus(_ folder: Folder) -> Bool {
    !folder.folders.isEmpty || folder.files.prefix(100).contains(where: isData)
      || ReadingOptions.Part.allCases.count(where: {
        !$0.members(of: Array(folder.files.prefix(12)), name: \.name).isEmpty
      }) > 1
  }

  private static func isData(_ file: DataFile) -> Bool {
    // The test for plain text spares 100,000 documents the slower one.
    guard !file.name.utf8.reversed().starts(with: ".txt".utf8.reversed()) else { return false }
    return DataFormat(fileName: file.name) != nil
      || ["zip", "tar", "tgz"].contains(FileName(file.name).pathExtension)
  }

  /// Whether the file is about the data rather than data.
  private static func isAside(_ file: DataFile) -> Bool {
    ["readme", "license", "licence", "citation", "changelog"].contains(FileName(file.name).stem)
  }
}

extension ReadingOptions.Part {
  /// What such a part is called, in lower case.
  var names: [String] {
    switch self {
    case .training: ["train", "training"]
    case .validation: ["dev", "valid", "validation", "val", "testa"]
    case .test: ["test", "testing", "testb"]
    }
  }

  /// Those that are called just this, as `train.csv` is, or else those with it in their name, as
  /// `en_ewt-ud-train.conllu` and `train-00001.jsonl` have.
  fileprivate func members<Member>(of all: [Member], name: (Member) -> String) -> [Member] {
    let exact = all.filter { names.contains(FileName(name($0)).stem) }
    return exact.isEmpty ? all.filter { name($0).nameParts.contains(where: names.contains) } : exact
  }
}

extension Concern {
  static let otherFile = Concern("other_file", "file", "in no known data format left out")
}
