import Glossa

@testable import GlossaPretrained

/// Small `tokenizer.json` files, laid out as RoBERTa's and XLM-R's are.
enum TinyTokenizers {
  static let merges = ["Ġ t", "h e", "Ġt he", "a a", "aa aa", "' s", "Ġ Ġ", "Ã ©", "1 2"]

  static var bytePairs: JSONValue {
    let printable = Array(0x21...0x7E) + Array(0xA1...0xAC) + Array(0xAE...0x143)
    let bytes = printable.compactMap { Unicode.Scalar($0).map { String($0) } }
    let pieces = special + bytes + merges.map { $0.filter { $0 != " " } }
    var json = frame
    json["pre_tokenizer"] = [
      "type": "ByteLevel", "add_prefix_space": .boolean(false), "trim_offsets": .boolean(true),
    ]
    json["model"] = [
      "type": "BPE", "vocab": .object(pieces.enumerated().map { JSONValue.Member($1, JSONValue($0)) }),
      "merges": JSONValue(merges),
    ]
    return json
  }

  static var unigram: JSONValue {
    let scores: KeyValuePairs<String, Double> = [
      "▁": -2, "a": -3, "b": -3, "f": -3, "i": -3, "n": -3, "e": -3, "é": -3, "▁a": -4, "ab": -1.5,
      "▁fine": -20,
      "▁fi": -4, "ne": -4, "中文": -5,
    ]
    var vocabulary: [JSONValue] = special.map { [.string($0), JSONValue(0)] }
    for (piece, score) in scores { vocabulary.append([.string(piece), JSONValue(score)]) }
    let rules = characterMap(["ﬁ": "fi", "e\u{301}": "é", "\u{7}": "", "\n": " ", "Ａ": "a"])
    var json = frame
    json["normalizer"] = [
      "type": "Precompiled", "precompiled_charsmap": .string(Data(rules).base64EncodedString()),
    ]
    json["pre_tokenizer"] = ["type": "Sequence", "pretokenizers": [["type": "WhitespaceSplit"], metaspace]]
    json["model"] = ["type": "Unigram", "unk_id": JSONValue(3), "vocab": .array(vocabulary)]
    return json
  }

  static let metaspace: JSONValue = ["type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"]

  private static let special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]

  private static var frame: JSONValue {
    let (yes, no) = (JSONValue.boolean(true), JSONValue.boolean(false))
    let added: [JSONValue] = special.enumerated().map { id, token in
      [
        "id": JSONValue(id), "content": .string(token), "lstrip": token == "<mask>" ? yes : no, "rstrip": no,
        "single_word": no, "normalized": no, "special": yes,
      ]
    }
    let processor: JSONValue = [
      "type": "RobertaProcessing", "cls": ["<s>", JSONValue(0)], "sep": ["</s>", JSONValue(2)],
    ]
    return ["added_tokens": .array(added), "post_processor": processor]
  }

  /// A double-array trie in which every node has a block of 256 units to itself.
  private static func characterMap(_ rules: KeyValuePairs<String, String>) -> [UInt8] {
    var units = [UInt32](repeating: 0, count: 512)
    var replacements: [UInt8] = []
    units[0] = 256 << 10
    for (key, replacement) in rules {
      var node = 0
      for byte in key.utf8 {
        node = node ^ Int(units[node] >> 10) ^ Int(byte)
        guard units[node] == 0 else { continue }
        units[node] = UInt32(node ^ units.count) << 10 | UInt32(byte)
        units += repeatElement(0, count: 256)
      }
      units[node] |= 0x100
      units[node ^ Int(units[node] >> 10)] = 0x8000_0000 | UInt32(replacements.count)
      replacements += Array(replacement.utf8) + [0]
    }
    return ([UInt32(4 * units.count)] + units).withUnsafeBytes { Array($0) } + replacements
  }
}
