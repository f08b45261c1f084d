import Glossa

/// A `tokenizer.json` of Hugging Face's `tokenizers`, with the parts that BPE and Unigram have in common.
///
/// A step or a setting that would change an id, and that Glossa lacks, is refused by name.
struct TokenizerFile {
  let json: JSONValue
  let source: any ModelSource

  var model: JSONValue { json["model"] ?? [:] }

  /// Early files do not name their model's type.
  var modelType: String {
    if let type = model["type"]?.string { return type }
    if model["merges"] != nil { return "BPE" }
    if model["vocab"]?.array != nil { return "Unigram" }
    return model["max_input_chars_per_word"] == nil ? "WordLevel" : "WordPiece"
  }

  var preTokenizers: [JSONValue] { Self.steps(of: json["pre_tokenizer"], under: "pretokenizers") }

  var unsupportedPreTokenizer: GlossaError {
    let names = preTokenizers.map { ($0["type"]?.string ?? "").quoted() }
    return source.unsupported(
      "its \(modelType) tokenizer cuts words by \(names.isEmpty ? "nothing" : names.listed())")
  }

  /// Throws unless each of these keys of a step is unset, or has the value that is given for it.
  func require(_ settings: KeyValuePairs<String, JSONValue>, of step: JSONValue) throws {
    for (key, expected) in settings {
      guard let value = step[key], value != .null, value != expected else { continue }
      throw source.unsupported("its tokenizer sets \(key) to \(value.text().prefix(40))")
    }
  }

  /// The model's own pieces with their ids, and the file's added tokens, as one list in the order of their ids.
  func numbered(_ entries: [(piece: String, id: Int?)]) throws -> [String] {
    let all = entries + addedTokens.map { (piece: $0["content"]?.string ?? "", id: $0["id"]?.integer) }
    var pieces = [String?](repeating: nil, count: all.count)
    for (piece, id) in all {
      guard let id, pieces.indices.contains(id) else { throw source.unsupported("its pieces' ids have gaps") }
      pieces[id] = piece
    }
    while case .some(nil) = pieces.last { pieces.removeLast() }
    return pieces.map { $0 ?? "" }
  }

  /// `unknown` is the id of the piece for what cannot be spelled, if the model names one.
  func vocabulary(of entries: [(piece: String, id: Int?)], unknown: Int?) throws -> SubwordVocabulary {
    let pieces = StringTable(pieces: try numbered(entries))
    let ends = try surroundingTokens().compactMap { pieces.id(of: $0) }
    let added = try addedTokens.map { token in
      try require(["single_word": .boolean(false)], of: token)
      return SubwordVocabulary.AddedToken(
        id: UInt32(clamping: token["id"]?.integer ?? 0), isNormalized: token["normalized"]?.boolean ?? true,
        stripsLeft: token["lstrip"]?.boolean ?? false, stripsRight: token["rstrip"]?.boolean ?? false)
    }
    let normalizer = try normalizer()
    if ends.count == 2 {
      let unknown = unknown.map { UInt32(clamping: $0) } ?? pieces.id(of: "<unk>") ?? ends[1]
      let special = SpecialTokens(unknown: unknown, start: ends[0], end: ends[1])
      if let vocabulary = SubwordVocabulary(
        pieces: pieces, specialTokens: special, addedTokens: added, normalizer: normalizer)
      {
        return vocabulary
      }
    }
    throw source.unsupported("its vocabulary lacks its special tokens")
  }

  private var addedTokens: [JSONValue] { json["added_tokens"]?.array ?? [] }

  /// The tokens before and after every text.
  private func surroundingTokens() throws -> [String] {
    // A ByteLevel step here only moves offsets.
    let steps = Self.steps(of: json["post_processor"], under: "processors").filter {
      $0["type"] != "ByteLevel"
    }
    if steps.count == 1 {
      let pair = [steps[0]["cls"], steps[0]["sep"]].compactMap { $0?.array?.first?.string }
      if pair.count == 2 { return pair }
      let template = steps[0]["single"]?.array?.map { $0["SpecialToken"]?["id"]?.string } ?? []
      if template.count == 3, let start = template[0], template[1] == nil, let end = template[2] {
        return [start, end]
      }
    }
    throw source.unsupported("its post_processor does not put one token before a text and one after it")
  }

  private func normalizer() throws -> SubwordNormalizer {
    var steps: [SubwordNormalizer.Step] = []
    var map: StoredArray<UInt8>?
    for step in Self.steps(of: json["normalizer"], under: "normalizers") {
      switch step["type"]?.string ?? "" {
      case "Precompiled" where map == nil:
        steps.append(.mapCharacters)
        map = StoredArray(Array(Data(base64Encoded: step["precompiled_charsmap"]?.string ?? "") ?? Data()))
      case "Lowercase": steps.append(.lowercase)
      case "NFC": steps.append(.compose)
      case "NFD": steps.append(.decompose)
      case "Strip":
        if step["strip_left"]?.boolean == true { steps.append(.stripLeft) }
        if step["strip_right"]?.boolean == true { steps.append(.stripRight) }
      case "Replace" where step["pattern"]?["Regex"] == " {2,}":
        steps.append(.replaceSpaces(with: step["content"]?.string ?? ""))
      case let type: throw source.unsupported("its tokenizer normalizes by \(type.quoted())")
      }
    }
    guard let normalizer = SubwordNormalizer(steps: steps, characterMap: map) else {
      throw source.unsupported("its tokenizer's precompiled_charsmap cannot be read")
    }
    return normalizer
  }

  /// A stage of the pipeline is nothing, one step, or a sequence of stages.
  private static func steps(of stage: JSONValue?, under key: String) -> [JSONValue] {
    guard let stage, stage != .null else { return [] }
    return stage[key]?.array?.flatMap { steps(of: $0, under: key) } ?? [stage]
  }
}
