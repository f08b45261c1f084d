import Glossa

extension TextFormat {
  /// Refuses text that has a structure which no format reads, so that it is not taken for plain lines.
  static let foreign = TextFormat(.lines, isNamable: false) { sample in
    ForeignText(in: sample) != nil
  } reader: { source, context in
    let found = ForeignText(in: TextSample(source, context: context))
    throw GlossaError(
      "this is \(found?.name ?? "structured text"), which Glossa does not read",
      remedy:
        "\(found?.remedy ?? "") To read each line as a text all the same, pass \(setting: "format", "lines").",
      file: source.name)
  }
}

/// A kind of structured text, known by its file's extension or by the shape of its lines.
struct ForeignText: Sendable {
  let name: String
  let remedy: String
  private var extensions: [String] = []
  /// Whether the first lines, without the blank ones, have this structure.
  private let matches: @Sendable ([String]) -> Bool

  private static let export = "Export its texts and labels as CSV or JSON Lines."
  private static let proseExtensions = ["md", "markdown", "rst", "tex", "html", "htm"]

  /// A page is prose to a model that answers its lines, but its table cannot be trained on.
  private static let htmlTable = ForeignText(
    name: "a table in HTML", remedy: "Open it in a spreadsheet, and save it as CSV."
  ) { lines in
    lines.first?.trimmed.hasPrefix("<") == true && lines.share { $0.lowercased().contains("<td") } > 0.3
  }

  private static let all = [
    ForeignText(
      name: "YAML", remedy: "Name it .yaml, or convert it to JSON, as `yq -o json` does.",
      matches: LineShapes.areYAML),
    ForeignText(
      name: "TOML or an INI file", remedy: "Convert it to JSON, as `yq -p toml -o json` does.",
      extensions: ["toml", "ini"], matches: LineShapes.areSettings),
    ForeignText(
      name: "SQL", remedy: "Load it into its database, and export the table as CSV.", extensions: ["sql"],
      matches: LineShapes.areSQL),
    ForeignText(
      name: "numbered features in libsvm's format, with no texts",
      remedy: "Give the texts that they were made from.",
      extensions: ["libsvm", "svmlight"], matches: LineShapes.areSparseFeatures),
    ForeignText(
      name: "Python or JavaScript", remedy: "Save its data as JSON, as `json.dump` does.",
      matches: LineShapes.areLiterals),
    ForeignText(
      name: "a treebank of bracketed trees", remedy: "Write each tree's words and its label as a row of CSV.",
      extensions: ["mrg", "ptb"], matches: LineShapes.areTrees),
    ForeignText(name: "PubTator", remedy: "Write each text with its spans as a row of JSON Lines.") { lines in
      lines.count > 1 && lines[0].prefix(30).contains("|t|") && lines[1].prefix(30).contains("|a|")
    },
    ForeignText(
      name: "OpenNLP's markup", remedy: "Write each span as <START:label> words <END>, in a .txt file."
    ) { lines in
      lines.share { $0.contains("<START") && $0.contains("<END>") } >= 0.1
    },
    ForeignText(name: "RDF", remedy: export, extensions: ["ttl", "nt", "n3"]) { lines in
      lines.first?.hasPrefix("@prefix ") == true
    },
    ForeignText(name: "a bibliography", remedy: export, extensions: ["bib", "ris"]) { lines in
      ["TY  - ", "@article{", "@inproceedings{"].contains { lines.first?.hasPrefix($0) == true }
    },
  ]
}

extension ForeignText {
  fileprivate init?(in sample: TextSample) {
    if sample.context.purpose != .prediction, !sample.promisesTable, Self.htmlTable.matches(sample.lines) {
      self = Self.htmlTable
      return
    }
    // An article may quote any amount of code.
    guard !Self.proseExtensions.contains(sample.pathExtension) else { return nil }
    let named = Self.all.first { $0.extensions.contains(sample.pathExtension) }
    guard let kind = named ?? Self.all.first(where: { !sample.promisesTable && $0.matches(sample.lines) })
    else {
      return nil
    }
    self = kind
  }
}
