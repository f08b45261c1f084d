import Glossa
import GlossaTestSupport
import Testing

/// A model that a release wrote must open in every later one, and predict the same. Never change these files.
struct FrozenModelTests {
  private static let folder = Checkout.url("Tests/GlossaTests/Frozen")
  private static let names = ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? [])
    .filter { $0.hasSuffix(".glossa") }.map { String($0.dropLast(".glossa".count)) }.sorted()

  private func path(_ name: String) -> String { Self.folder.appending(path: name).path }

  @Test(arguments: names)
  func predictsWhatItDid(name: String) throws {
    let result = try CommandRunner()(
      "predict", path(name + ".glossa"), "--json", "--input", path("texts.txt"))
    let lines = try Data(contentsOf: URL(filePath: path(name + ".jsonl"))).split(separator: 0x0A)
    let (expected, found) = (try lines.map { try JSONValue(parsing: $0) }, try result.jsonLines)
    #expect(agrees(.array(found), with: .array(expected)), "\(result.output)\(result.errors)")
  }

  @Test func everyKindIsFrozen() throws {
    let kinds = try Self.names.reduce(into: Set<String>()) {
      $0.formUnion(try ModelFile(path: path($1 + ".glossa")).root.kinds)
    }
    #expect(
      kinds.isSuperset(of: [
        "classifier", "linear", "ngram-features", "tagger", "gazetteer", "lemmatizer", "context_scorer",
        "irregular_words", "lemma_lexicon", "byte_pairs", "unigram", "prefixed_pieces", "imported_head",
        "first_piece_embedder", "orthography", "known_spans", "branched_transformer", "assistant",
        "slot_values", "quantized_layer",
        "stacked_transformer",
      ]))
  }

  /// Later versions may add keys, and other processors may round differently.
  private func agrees(_ found: JSONValue?, with expected: JSONValue) -> Bool {
    switch (found, expected) {
    case (.object, .object(let members)): members.allSatisfy { agrees(found?[$0.key], with: $0.value) }
    case (.array(let a), .array(let b)): a.count == b.count && zip(a, b).allSatisfy { agrees($0, with: $1) }
    case (.number, .number): abs((found?.double ?? .nan) - (expected.double ?? .nan)) <= 1e-4
    default: found == expected
    }
  }
}
