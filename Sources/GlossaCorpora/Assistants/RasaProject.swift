import Glossa

/// A folder with Rasa's NLU data somewhere in it, among stories, rules, settings and code.
private struct RasaProject {
  /// Folders that hold copies of the data, or other people's.
  private static let skippedFolders: Set = [
    "train_test_split", "results", "models", "venv", "site-packages", "node_modules",
  ]

  private let folder: Folder
  private let context: ReadingContext
  private var trainingFiles: [DataFile] = []
  private var testFiles: [DataFile] = []

  init?(_ folder: Folder, context: ReadingContext) {
    self.folder = folder
    self.context = context
    let hasDomain = folder.file("domain.yml") != nil
    let hasRows = folder.files.prefix(100).contains { ![nil, .json].contains(DataFormat(fileName: $0.name)) }
    // A few files of each folder tell, so that a corpus of many Markdown documents is not read twice.
    let showsData = { [self] (folder: Folder) in
      folder.files.prefix(100).filter(Self.isYAMLOrMarkdown).prefix(8).contains(where: holdsExamples)
    }
    guard hasDomain || !hasRows && folder.first(depth: 2, where: showsData) != nil else { return nil }
    gather(in: folder, isTest: false)
    // Rasa itself trains on `data` alone, so what stands beside that is older or unfinished.
    if let data = folder.folder("data"), trainingFiles.contains(where: { $0.path.hasPrefix(data.path + "/") })
    {
      for file in trainingFiles where !file.path.hasPrefix(data.path + "/") {
        context.log.count(.outsideData, at: RowLocation(file: file.path))
      }
      trainingFiles.removeAll { !$0.path.hasPrefix(data.path + "/") }
    }
    if trainingFiles.isEmpty { swap(&trainingFiles, &testFiles) }
    if trainingFiles.isEmpty { return nil }
  }

  var contents: FolderContents {
    let files = context.options.part == .training || testFiles.isEmpty ? trainingFiles : testFiles
    let source = RowSource(name: folder.path) {
      var export = AssistantExport(format: .rasa, name: folder.path)
      for file in files {
        if FileName(file.name).pathExtension == "json" {
          _ = export.addRasaIntents(in: try JSONDocument(file, context: context))
        } else {
          try export.addRasaIntents(
            in: TextSource(file.open(), name: file.path, context: context), context: context)
        }
      }
      return try export.reader(context: context)
    }
    return FolderContents(sources: [source], parts: testFiles.isEmpty ? [] : [.training, .test])
  }

  private mutating func gather(in folder: Folder, isTest: Bool) {
    func namesTest(_ name: String) -> Bool { ["test", "tests"].contains(name.nameParts.first) }
    for file in folder.files where holdsExamples(file) {
      if isTest || namesTest(file.name) { testFiles.append(file) } else { trainingFiles.append(file) }
    }
    for inner in folder.folders where !Self.skippedFolders.contains(inner.name) {
      gather(in: inner, isTest: isTest || namesTest(inner.name))
    }
  }

  private static func isYAMLOrMarkdown(_ file: DataFile) -> Bool {
    file.name.hasSuffix(".yml") || file.name.hasSuffix(".yaml") || file.name.hasSuffix(".md")
  }

  private func holdsExamples(_ file: DataFile) -> Bool {
    guard Self.isYAMLOrMarkdown(file) || file.name.hasSuffix(".json") else { return false }
    // A look at a file leaves no warnings. One that cannot be read counts if its name says so, and then stops the run.
    let quiet = ReadingContext(options: context.options, purpose: context.purpose, formats: [])
    guard let source = try? TextSource(file.open(), name: file.path, context: quiet) else {
      return file.name.nameParts.contains("nlu")
    }
    if file.name.hasSuffix(".json") {
      return source.unread.prefix(1000).position(of: "\"rasa_nlu_data\"") != nil
    }
    let sample = TextSample(source, context: quiet)
    // The address of a server stands under `nlu` in endpoints.yml.
    return sample.promisesYAML
      ? AssistantExport.isRasaYAML(sample) && source.unread.position(of: "examples") != nil
      : AssistantExport.isRasaMarkdown(sample)
  }
}

extension FolderFormat {
  static let rasa = FolderFormat(.rasa) { RasaProject($0, context: $1)?.contents }
}
