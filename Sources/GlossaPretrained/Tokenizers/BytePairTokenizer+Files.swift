import Glossa

extension BytePairTokenizer {
  init(_ file: TokenizerFile) throws {
    guard file.preTokenizers.count == 1, let step = file.preTokenizers.first, step["type"] == "ByteLevel"
    else {
      throw file.unsupportedPreTokenizer
    }
    try file.require(["use_regex": .boolean(true)], of: step)
    try file.require(
      [
        "dropout": .null, "continuing_subword_prefix": "", "end_of_word_suffix": "",
        "ignore_merges": .boolean(false),
      ],
      of: file.model)
    let entries = (file.model["vocab"]?.members ?? []).map { (piece: $0.key, id: $0.value.integer) }
    guard
      let tokenizer = Self(
        vocabulary: try file.vocabulary(of: entries, unknown: nil),
        merges: (file.model["merges"]?.array ?? []).map(Self.pair(in:)),
        addsSpace: step["add_prefix_space"]?.boolean ?? true)
    else { throw file.source.unsupported("its vocabulary lacks a byte, or a piece of one of its merges") }
    self = tokenizer
  }

  /// Reads RoBERTa's older files, as the `tokenizer.json` that stands for them.
  init(vocabulary: JSONValue, mergesAt path: String, options: JSONValue, source: some ModelSource) throws {
    if let type = options["tokenizer_class"]?.string, !type.hasPrefix("RobertaTokenizer") {
      throw source.unsupported("its tokenizer is \(type.quoted())")
    }
    let lines = String(decoding: try MappedFile.bytes(at: path), as: UTF8.self).split(
      whereSeparator: \.isNewline)
    let merges = lines.drop { $0.hasPrefix("#version") }.map { JSONValue.string(String($0)) }
    let added: [JSONValue] = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"].compactMap { token in
      guard let id = vocabulary[token] else { return nil }
      return ["content": .string(token), "id": id, "lstrip": .boolean(token == "<mask>")]
    }
    let json: JSONValue = [
      "added_tokens": .array(added),
      "pre_tokenizer": [
        "type": "ByteLevel", "add_prefix_space": options["add_prefix_space"] ?? .boolean(false),
      ],
      "post_processor": ["cls": ["<s>"], "sep": ["</s>"]],
      "model": ["vocab": vocabulary, "merges": .array(merges)],
    ]
    try self.init(TokenizerFile(json: json, source: source))
  }

  /// A merge is a list of two pieces or, in older files, one string with a space in it.
  private static func pair(in merge: JSONValue) -> (String, String) {
    let spelled = merge.string?.unicodeScalars.split(separator: " ").map { String($0) }
    let pieces = spelled ?? merge.array?.compactMap(\.string) ?? []
    return pieces.count == 2 ? (pieces[0], pieces[1]) : ("", "")
  }
}
