// The settings that many workflows share.
extension RequestFields {
  var reading: ReadingOptions {
    var options = defaults
    options.namedFormat = format
    options.encoding = self["encoding"]
    options.textColumns = list("text_column")
    options.labelColumn = self["label_column"]
    options.tokenColumn = self["token_column"]
    options.tagColumn = self["tag_column"]
    options.idColumn = self["id_column"]
    options.groupColumn = self["group_column"]
    options.includedLabels = names("labels")
    options.excludedLabels = list("exclude_label")
    options.labelMap = labelMap
    options.labelSeparator = (self["label_separator"] as Separator?)?.character
    options.keepsLabelsExact = flag("exact_labels")
    options.delimiter = (self["delimiter"] as Separator?)?.character
    options.quoting = self["quote"]
    options.hasHeader = boolean("header")
    options.sheet = self["sheet"]
    options.locale = self["locale"]
    options.fillingCount = self["fillings", 1...1000]
    options.offsetUnit = self["offsets"]
    options.spanEnd = self["span_end"]
    options.skipsBadRows = flag("skip_bad_rows")
    // Every workflow that reads data takes it, though not every one has a use for it.
    _ = markup
    return options
  }

  var markup: Markup? { (self["markup"] as MarkupChoice?)?.markup }

  /// One path or several, which must be given.
  var data: [String] { require("data", self["data"]) ?? [] }

  var dataset: DatasetInput {
    var input = DatasetInput(data)
    input.kind = (self["for"] as ModelChoice?)?.exampleKind
    input.part = self["part"]
    input.reading = reading
    input.markup = markup
    return input
  }

  var textInput: TextInput {
    let texts = texts("texts")
    let path: String? = self["input"]
    if (texts == nil) == (path == nil) { refuse("either `texts` or `input` must be given, and not both") }
    var input = path.map(TextInput.data) ?? .texts(texts ?? [])
    input.reading = reading
    input.markup = markup
    return input
  }

  var metadata: MetadataChanges {
    MetadataChanges(
      author: self["author"], description: self["description"], modelVersion: self["model_version"],
      license: self["license"], additional: pairs("meta"))
  }

  var top: Int? { self["top", 1...Double.infinity] }

  var threshold: Double? { self["threshold", 0...1] }

  var maximumSize: Int? { (self["max_size"] as ByteCount?)?.bytes }

  var writableFormat: DataFormat? { (self["to"] as WritableFormat?)?.format }

  /// Where a workflow that has no other result writes.
  var requiredOutput: String { require("output", output("output")) ?? "" }

  private var format: NamedFormat? {
    guard let name: String = self["format"] else { return nil }
    let formats = defaults.knownFormats
    let format = formats.first { $0.name == name }
    if format == nil {
      refuse(
        "`format` takes \(formats.map(\.name).listed(conjunction: "or", limit: 40)), not \(name.quoted())")
    }
    return format
  }

  /// In `1,2=negative` commas part the old labels. An object's keys are whole labels.
  private var labelMap: [String: String] {
    let given: [String: String] = pairs("map_label")
    guard !isObject("map_label") else { return given }
    let mappings = given.flatMap { old, new in old.split(separator: ",").map { (String($0), new) } }
    return Dictionary(mappings, uniquingKeysWith: max)
  }
}
