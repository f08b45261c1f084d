import Glossa

extension WordPieceTokenizer {
  init(_ file: TokenizerFile) throws {
    let (json, model, source) = (file.json, file.model, file.source)
    let normalizer = json["normalizer"] ?? [:]
    guard normalizer["type"] == "BertNormalizer", normalizer["clean_text"]?.boolean != false,
      json["pre_tokenizer"]?["type"] == "BertPreTokenizer", model["continuing_subword_prefix"] == "##"
    else { throw source.unsupported("its tokenizer does not cut words as BERT's does") }

    let added = json["added_tokens"]?.array ?? []
    let pieces = try file.numbered((model["vocab"]?.members ?? []).map { ($0.key, $0.value.integer) })
    let processor = json["post_processor"] ?? [:]
    let template = processor["single"]?.array?.compactMap { $0["SpecialToken"]?["id"]?.string } ?? []
    let pair = [processor["cls"], processor["sep"]].compactMap { $0?.array?.first?.string }
    let marks = [template, pair].first { $0.count == 2 } ?? ["[CLS]", "[SEP]"]
    let lowercases = normalizer["lowercase"]?.boolean ?? true
    try self.init(
      pieces: pieces, source: source,
      settings: Settings(
        lowercases: lowercases, stripsAccents: normalizer["strip_accents"]?.boolean ?? lowercases,
        isolatesHan: normalizer["handle_chinese_chars"]?.boolean ?? true,
        longestWord: model["max_input_chars_per_word"]?.integer ?? 100,
        unknown: model["unk_token"]?.string ?? "[UNK]", start: marks[0], end: marks[1],
        verbatim: added.filter { $0["normalized"]?.boolean != true }.compactMap { $0["content"]?.string },
        added: added.filter { $0["normalized"]?.boolean == true }.compactMap { $0["content"]?.string }))
  }

  init(vocabularyAt path: String, options: JSONValue, source: some ModelSource) throws {
    if let type = options["tokenizer_class"]?.string,
      !["BertTokenizer", "DistilBertTokenizer", "MPNetTokenizer"].contains(where: type.hasPrefix)
    {
      throw source.unsupported("its tokenizer is \(type.quoted())")
    }
    var lines = try MappedFile.bytes(at: path).split(separator: 0x0A, omittingEmptySubsequences: false)
    if lines.last?.isEmpty == true { lines.removeLast() }
    let pieces = lines.map { String(decoding: $0.last == 0x0D ? $0.dropLast() : $0, as: UTF8.self) }
    func mark(_ role: String) -> String {
      let value = options[role + "_token"]
      return value?.string ?? value?["content"]?.string ?? "[\(role.uppercased())]"
    }
    let lowercases = options["do_lower_case"]?.boolean ?? true
    try self.init(
      pieces: pieces, source: source,
      settings: Settings(
        lowercases: lowercases, stripsAccents: options["strip_accents"]?.boolean ?? lowercases,
        isolatesHan: options["tokenize_chinese_chars"]?.boolean ?? true, longestWord: 100,
        unknown: mark("unk"), start: mark("cls"), end: mark("sep"),
        verbatim: ["pad", "unk", "cls", "sep", "mask"].map(mark).filter(pieces.contains), added: []))
  }

  private init(pieces: [String], source: some ModelSource, settings: Settings) throws {
    guard let tokenizer = WordPieceTokenizer(pieces: pieces, settings: settings) else {
      let marks = [settings.unknown, settings.start, settings.end].map { $0.quoted() }
      throw source.unsupported("its vocabulary lacks \(marks.listed(conjunction: "or"))")
    }
    self = tokenizer
  }
}
