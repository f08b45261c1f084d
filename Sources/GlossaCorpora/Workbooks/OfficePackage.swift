import Glossa

/// The parts of an Office document, and the relationships between them (ECMA-376, part 2).
struct OfficePackage {
  struct Relationship {
    let id: String
    /// The last part of the type's URI, which is the same in the strict and the transitional standard.
    let type: String
    /// The target's path from the root.
    let path: [String]
  }

  let folder: Folder

  /// The path of the main part, which the package's own relationships name.
  var mainPath: [String] {
    get throws {
      try relationships(of: []).first { $0.type == "officeDocument" }?.path ?? ["xl", "workbook.xml"]
    }
  }

  /// The relationships of the part at `path`, or of the whole package if that is empty.
  func relationships(of path: [String]) throws -> [Relationship] {
    let base = Array(path.dropLast())
    let bytes = try xml(at: base + ["_rels", (path.last ?? "") + ".rels"]) ?? []
    return XMLScanner.tags(named: "Relationship", in: bytes).map { link in
      Relationship(
        id: link["Id"] ?? "", type: String(link["Type"]?.split(separator: "/").last ?? ""),
        path: Self.resolve(link["Target"] ?? "", from: base))
    }
  }

  /// The part at `path`. Names are the same in any letter case, and with or without percent escapes.
  func file(at path: [String]) -> DataFile? {
    func key(_ name: String) -> String {
      (URLComponents(string: "/" + name).map { String($0.path.dropFirst()) } ?? name).lowercased()
    }
    let names = path.map(key)
    let parent = names.dropLast().reduce(folder) { parent, name in
      parent?.folders.first { key($0.name) == name }
    }
    return parent?.files.first { key($0.name) == names.last }
  }

  /// The XML of the part at `path` in UTF-8, though it may be stored in UTF-16.
  func xml(at path: [String]) throws -> [UInt8]? {
    guard let file = file(at: path) else { return nil }
    let bytes = try file.open().readToEnd()
    guard let encoding = TextEncoding.announced(by: Array(bytes.prefix(100))) else { return bytes }
    return encoding.converter()?.convert(bytes[...]).text
  }

  private static func resolve(_ target: String, from base: [String]) -> [String] {
    var path = target.hasPrefix("/") ? [] : base
    for name in target.split(whereSeparator: { $0 == "/" || $0 == "\\" }) where name != "." {
      if name == ".." { _ = path.popLast() } else { path.append(String(name)) }
    }
    return path
  }
}
