import GlossaTestSupport
import Testing

@testable import Glossa
@testable import GlossaPretrained

/// The expected pieces are those that Hugging Face's `tokenizers` gives for the same files.
@Suite struct TokenizerFileTests {
  /// The tokenizer of a folder with these files, as a model file gives it back.
  private func tokenizer(files: [String: String]) throws -> any SubwordTokenizer {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    for (name, text) in files { try folder.write(name, text) }
    let read = try ModelFolder(url: folder.url).tokenizer()
    return try type(of: read).init(component: read.component)
  }

  private func tokenizer(_ json: JSONValue) throws -> any SubwordTokenizer {
    try tokenizer(files: ["tokenizer.json": json.text()])
  }

  private func spelled(_ text: String, by tokenizer: any SubwordTokenizer) -> String {
    tokenizer.pieces(of: text).map(tokenizer.name(ofPiece:)).joined(separator: " ")
  }

  @Test(arguments: [
    ("", ""), (" ", "Ġ"), ("the the", "t he Ġthe"), ("aaaaaaa", "aaaa aa a"), ("he's 123", "he 's Ġ 12 3"),
    ("a   the\n", "a ĠĠ Ġthe Ċ"), ("é😀", "Ã© ð Ł ĺ Ģ"), ("a  <mask> the</s>", "a <mask> Ġthe </s>"),
  ])
  func bytePairs(text: String, pieces: String) throws {
    #expect(spelled(text, by: try tokenizer(TinyTokenizers.bytePairs)) == pieces)
    let older = [
      "vocab.json": TinyTokenizers.bytePairs["model"]?["vocab"]?.text() ?? "",
      "merges.txt": (["#version: 0.2"] + TinyTokenizers.merges).joined(separator: "\n"),
    ]
    #expect(spelled(text, by: try tokenizer(files: older)) == pieces)
  }

  @Test func aTaggersWordHasASpaceBeforeIt() throws {
    let tokenizer = try tokenizer(TinyTokenizers.bytePairs)
    #expect(tokenizer.pieces(ofWord: "the").map(tokenizer.name(ofPiece:)) == ["Ġthe"])
  }

  @Test(arguments: [
    (" ", ""), ("ab a", "▁ ab ▁a"), ("ﬁne\n\nＡ\u{7}b", "▁fi ne ▁ ab"), ("e\u{301}", "▁ é"),
    ("axyzb 中文中", "▁a <unk> b ▁ 中文 <unk>"), ("a▁▁b", "▁a ▁ ▁ b"), ("a <mask>b", "▁a <mask> ▁ b"),
  ])
  func unigram(text: String, pieces: String) throws {
    #expect(spelled(text, by: try tokenizer(TinyTokenizers.unigram)) == pieces)
  }

  @Test func coverageCountsTheBytesOfLetters() throws {
    // Half of this vocabulary is bytes past ASCII, so it does not count as an English one.
    let bytePairs = try tokenizer(TinyTokenizers.bytePairs).coverage(of: ["The 12 the мир"])
    #expect(bytePairs.known == 12 && bytePairs.total == 12)
    let unigram = try tokenizer(TinyTokenizers.unigram).coverage(of: ["a fine 12", "a мир"])
    #expect(unigram.known == 6 && unigram.total == 12)
  }

  @Test func normalizersRunInOrder() throws {
    var json = TinyTokenizers.unigram
    json["pre_tokenizer"] = TinyTokenizers.metaspace
    json["normalizer"] = try JSONValue(
      parsing: #"""
        {"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Lowercase"},
         {"type": "Strip", "strip_left": false, "strip_right": true},
         {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}]}
        """#)
    #expect(spelled("  A   E\u{301}\tB \n", by: try tokenizer(json)) == "▁a ▁ é <unk> b")
  }

  @Test(arguments: [
    (true, "normalizer", #"{"type": "NFKC"}"#, "normalizes by \"NFKC\""),
    (true, "pre_tokenizer", #"{"type": "Whitespace"}"#, "cuts words by \"Whitespace\""),
    (true, "pre_tokenizer", #"{"type": "ByteLevel", "use_regex": false}"#, "sets use_regex to false"),
    (true, "post_processor", #"{"type": "ByteLevel"}"#, "post_processor"),
    (true, "added_tokens", #"[{"id": 0, "content": "<s>", "single_word": true}]"#, "single_word"),
    (true, "model", #"{"type": "BPE", "dropout": 0.1}"#, "sets dropout to 0.1"),
    (true, "model", #"{"type": "BPE", "vocab": {}, "merges": []}"#, "lacks a byte"),
    (true, "model", #"{"type": "WordLevel"}"#, "its tokenizer is \"WordLevel\""),
    (false, "pre_tokenizer", #"{"type": "Metaspace", "prepend_scheme": "first"}"#, "prepend_scheme"),
    (false, "normalizer", #"{"type": "Precompiled", "precompiled_charsmap": "AAAA"}"#, "charsmap"),
    (false, "model", #"{"type": "Unigram", "byte_fallback": true}"#, "sets byte_fallback to true"),
  ])
  func whatWouldChangeAnIdIsRefusedByName(isBPE: Bool, key: String, value: String, problem: String) throws {
    var json = isBPE ? TinyTokenizers.bytePairs : TinyTokenizers.unigram
    json[key] = try JSONValue(parsing: value)
    #expect(#expect(throws: GlossaError.self) { try tokenizer(json) }?.problem.contains(problem) == true)
  }

  @Test func damagedRulesAreSafeToRun() throws {
    let whole = try tokenizer(TinyTokenizers.unigram).component
    let rules = try #require(whole.children["vocabulary"]?.sections["character_map"])
    var generator = SeededGenerator(seed: 1)
    for _ in 0..<50 {
      var bytes = Array(rules)
      for _ in 0..<2000 {
        bytes[Int.random(in: 4..<bytes.count, using: &generator)] = .random(in: 0...255, using: &generator)
      }
      var component = whole
      component.children["vocabulary"]?.sections["character_map"] = StoredArray(bytes)
      let tokenizer = try UnigramTokenizer(component: component)
      #expect(tokenizer.pieces(of: "ﬁne e\u{301} 中文\n").allSatisfy { $0 < tokenizer.pieceCount })
    }
  }

  @Test(arguments: [
    ("tiny", false), ("e5-small-v2", true), ("multilingual-E5-base", true), ("e5-large-instruct", false),
  ])
  func e5GetsItsPrefix(title: String, isPrefixed: Bool) throws {
    var checkpoint = TinyEncoder()
    checkpoint.texts["README.md"] = "---\nmodel-index:\n- name: \(title)\n  results: []\n---\n"
    let encoder = try checkpoint.load()
    let plain = try TinyEncoder.encoder()
    #expect(encoder.vector(for: "good") == plain.vector(for: isPrefixed ? "query: good" : "good"))
    #expect(encoder.vector(for: "passage: good") == plain.vector(for: "passage: good"))
  }
}
