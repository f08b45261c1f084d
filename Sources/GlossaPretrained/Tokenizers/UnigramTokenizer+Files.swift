import Glossa

extension UnigramTokenizer {
  init(_ file: TokenizerFile) throws {
    let types = file.preTokenizers.map { $0["type"]?.string ?? "" }
    guard types == ["Metaspace"] || types == ["WhitespaceSplit", "Metaspace"],
      let step = file.preTokenizers.last
    else { throw file.unsupportedPreTokenizer }
    try file.require(
      [
        "replacement": "▁", "add_prefix_space": .boolean(true), "prepend_scheme": "always",
        "split": .boolean(true),
      ], of: step)
    try file.require(["byte_fallback": .boolean(false)], of: file.model)
    guard let unknown = file.model["unk_id"]?.integer else {
      throw file.source.unsupported("its tokenizer has no unk_id")
    }
    // Each entry is a piece and its score.
    let pairs = (file.model["vocab"]?.array ?? []).map { $0.array ?? [] }
    let entries = pairs.enumerated().map { (piece: $1.first?.string ?? "", id: Optional($0)) }
    guard
      let tokenizer = Self(
        vocabulary: try file.vocabulary(of: entries, unknown: unknown),
        scores: StoredArray(pairs.map { $0.last?.double ?? .nan }), splitsAtWhitespace: types.count == 2)
    else { throw file.source.unsupported("its vocabulary is no list of pieces with their scores") }
    self = tokenizer
  }
}
