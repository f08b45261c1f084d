import Glossa

/// An Excel workbook, which is a zip archive of XML files.
struct Workbook {
  private struct Entry {
    let name: String
    let isHidden: Bool
    let path: [String]
  }

  private let package: OfficePackage
  private var folder: Folder { package.folder }
  private let context: ReadingContext
  private var entries: [Entry] = []
  private var sharedStrings: [String] = []

  /// Opens the workbook that the folder is, if it is one.
  init?(_ folder: Folder, context: ReadingContext) throws {
    package = OfficePackage(folder: folder)
    self.context = context
    let path = try package.mainPath
    guard path.last?.lowercased().hasSuffix(".xml") == true, let main = try package.xml(at: path),
      ["sheets", "sheet"].contains(where: { !XMLScanner.tags(named: $0, in: main).isEmpty })
    else { return nil }
    let links = try package.relationships(of: path)
    let targets = Dictionary(links.map { ($0.id, $0) }) { first, _ in first }
    entries = XMLScanner.tags(named: "sheet", in: main).prefix(1000).compactMap { sheet in
      let link = sheet["id"].flatMap { targets[$0] }
      guard !["chartsheet", "dialogsheet", "xlMacrosheet"].contains(link?.type) else { return nil }
      return Entry(
        name: sheet["name"]?.decodingUnitEscapes ?? "", isHidden: sheet["state"] ?? "visible" != "visible",
        path: link?.path ?? [])
    }
    let strings = links.first { $0.type == "sharedStrings" }?.path ?? path.dropLast() + ["sharedStrings.xml"]
    var scanner = XMLScanner(try package.xml(at: strings) ?? [])
    while let event = scanner.next() {
      if case .start(let tag) = event, tag.name == "si" {
        sharedStrings.append(scanner.readCellText(until: "si"))
      }
    }
  }

  /// The sheet that the options name, or else for the one that looks most like data.
  func source() throws -> RowSource {
    let split = SplitParts { part in entries.first { part.names.contains($0.name.lowercased()) } }
    let isSplit = split.parts.count > 1 && context.options.sheet == nil
    let chosen =
      try isSplit ? split.content(for: context.options.part) : context.options.sheet.map(entry(named:))
    let sheet = try chosen.map(read) ?? likeliestSheet()
    return RowSource(name: sheet.path) { [context] in
      try TableReader(sheet, file: sheet.path, parts: isSplit ? split.parts : [], context: context)
    }
  }

  private func entry(named name: String) throws -> Entry {
    if let entry = entries.first(where: { Column(name: name).matches($0.name) }) { return entry }
    if let number = Int(name), number >= 1, number <= entries.count { return entries[number - 1] }
    throw GlossaError(
      "there is no sheet \(name.quoted())",
      remedy:
        "Give \(setting: "sheet") one of \(entries.map { $0.name.quoted() }.listed(conjunction: "or", limit: 30)).",
      file: folder.path)
  }

  /// A sheet with known column names beats one without, and then the larger beats the smaller.
  private func likeliestSheet() throws -> Worksheet {
    let sheets = try entries.filter { !$0.isHidden }.map(read).map { sheet in
      let names = TableHeader.namedRow(in: sheet.rows, options: context.options)?.nameCount ?? 0
      return (
        sheet: sheet, names: min(names, 2), size: sheet.rows.count { $0.filledCount > 1 },
        rows: sheet.rows.count
      )
    }
    guard let best = sheets.max(by: { ($0.names, $0.size, $0.rows) < ($1.names, $1.size, $1.rows) }) else {
      throw GlossaError(
        "the workbook has no sheet of cells", remedy: "Open it and save it again.", file: folder.path)
    }
    let others = sheets.filter {
      $0.sheet !== best.sheet && $0.rows > 1 && ($0.size > 1 || $0.names > 0 || best.size == 0)
    }
    if let first = others.first {
      context.log.add(
        "other_sheet",
        "\(folder.path): read only the sheet \(best.sheet.name.quoted()), not \(others.map { $0.sheet.name.quoted() }.listed());"
          + " to change that, pass \(setting: "sheet", first.sheet.name)")
    }
    return best.sheet
  }

  private func read(_ entry: Entry) throws -> Worksheet {
    try Worksheet(
      name: entry.name, path: "\(folder.path)[\(entry.name)]", xml: package.xml(at: entry.path) ?? [],
      sharedStrings: sharedStrings, budget: context.budget)
  }

}

extension FolderFormat {
  static let workbook = FolderFormat(.xlsx) { folder, context in
    if folder.folders.contains(where: { ["xl", "_rels"].contains($0.name.lowercased()) }),
      let workbook = try Workbook(folder, context: context)
    {
      return FolderContents(sources: [try workbook.source()])
    }
    guard
      folder.file("[Content_Types].xml") != nil || folder.file("mimetype") != nil
        || folder.folder("Index")?.file("Document.iwa") != nil
    else { return nil }
    throw GlossaError(
      "this is an office document, but no .xlsx workbook", remedy: "Export it as .xlsx or CSV.",
      file: folder.path)
  }
}
