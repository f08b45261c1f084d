import Glossa

/// What a Hugging Face data set says of its columns: the names that the numbers in some of them stand for.
struct DatasetFeatures {
  /// The file that says so, for the summary.
  let source: String
  /// The description of each column, in each configuration that the data may belong to.
  private let configurations: [[JSONValue.Member]]

  /// - Parameter features: Objects by column, as in JSON, or lists of objects with a `name`, as in YAML.
  init(_ features: [JSONValue], source: String) {
    self.source = source
    configurations = features.map {
      $0.members ?? ($0.array ?? []).map { .init($0["name"]?.scalarText ?? "", $0) }
    }
  }

  func has(column: String) -> Bool { configurations.joined().contains { $0.key == column } }

  /// The name of each number in `column`, if it holds classes or lists of them, and the configurations agree.
  func names(in column: String) -> [String: String]? {
    let all = configurations.joined().filter { $0.key == column }.map { Self.names(in: $0.value) }
    return all.allSatisfy { $0 == all[0] } ? all.first ?? nil : nil
  }

  private static func names(in feature: JSONValue) -> [String: String]? {
    if let names = feature["names"] {
      let numbered = names.members ?? (names.array ?? []).enumerated().map { .init(String($0), $1) }
      return numbered.isEmpty
        ? nil : Dictionary(numbered.map { ($0.key, $0.value.cellText) }) { first, _ in first }
    }
    let wrappers = ["feature", "dtype", "sequence", "list", "large_list", "class_label"]
    let inner = wrappers.compactMap { feature[$0] } + (feature.array?.count == 1 ? feature.array ?? [] : [])
    return inner.lazy.compactMap(names).first
  }
}

extension DatasetFeatures {
  /// How far above a data file its metadata may stand, as in `CONFIG/train/0000.parquet`.
  private static let folderCount = 3

  /// The features that the files beside or above the data file at `path` give.
  ///
  /// - Parameter archive: The archive that holds the file, if one does.
  static func find(besides path: String, in archive: Folder?, context: ReadingContext) -> DatasetFeatures? {
    // Standard input stands in no folder.
    guard archive != nil || onDisk(path) != nil else { return nil }
    var directory = parent(of: path)
    for _ in 0..<folderCount {
      let folder = archive?.first(depth: Limits.folderDepth) { $0.path == directory }
      guard archive == nil || folder != nil else { return nil }
      for name in ["dataset_info.json", "README.md", "dataset_infos.json"] {
        let file = archive == nil ? onDisk(directory + "/" + name) : folder?.file(name)
        // Metadata that cannot be read leaves the numbers as they are, which has its own warning.
        guard let file, let configurations = try? configurations(in: file, context: context),
          !configurations.isEmpty
        else { continue }
        return DatasetFeatures(candidates(among: configurations, for: path), source: name)
      }
      directory = parent(of: directory)
    }
    return nil
  }

  private static func parent(of path: String) -> String {
    if path == "." || path == ".." || path.hasSuffix("/..") || path.hasSuffix("/.") { return path + "/.." }
    return path.lastIndex(of: "/").map { String(path[..<$0]) } ?? "."
  }

  private static func onDisk(_ path: String) -> DataFile? {
    var status = stat()
    guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
    return DataFile(name: path, path: path) {
      try FileSource(path: path, name: path, budget: ExpansionBudget())
    }
  }

  /// The `features` of each configuration that a file describes, by its name.
  private static func configurations(in file: DataFile, context: ReadingContext) throws -> [JSONValue.Member]
  {
    let quiet = ReadingContext(options: ReadingOptions(), purpose: context.purpose, formats: [])
    let source = try TextSource(file.open(), name: file.path, context: quiet)
    let infos: [JSONValue.Member]
    if file.name.hasSuffix(".md") {
      let text = source.unread
      guard text.starts(with: "---".utf8), let end = text.position(of: "\n---"),
        let info = try context.options.yamlParser?(Array(text[...end]), file.path).first?["dataset_info"]?
          .json
      else { return [] }
      infos = (info.array ?? [info]).map { .init($0["config_name"]?.scalarText ?? "", $0) }
    } else {
      let root = try JSONDocument(source).root
      infos = root["features"] == nil ? root.members ?? [] : [.init("", root)]
    }
    return infos.compactMap { info in info.value["features"].map { .init(info.key, $0) } }
  }

  /// The configuration that the path names most nearly, or else all of them.
  private static func candidates(among configurations: [JSONValue.Member], for path: String) -> [JSONValue] {
    let folders = path.split(separator: "/").dropLast().suffix(folderCount).reversed()
    let named = folders.lazy.compactMap { folder in
      configurations.first { $0.key == folder || $0.key == "default" && folder == "data" }
    }
    return named.first.map { [$0.value] } ?? configurations.map(\.value)
  }
}
