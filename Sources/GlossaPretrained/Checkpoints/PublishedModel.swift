import Glossa

/// All that a model's small files say. They are read first, so that a model which Glossa cannot run exactly is
/// refused before its weights come.
struct PublishedModel {
  let architecture: Architecture
  let card: ModelCard
  let tokenizer: any SubwordTokenizer
  private let source: any ModelSource

  init(_ source: some ModelSource) throws {
    self.source = source
    architecture = try Architecture(in: source)
    tokenizer = try source.tokenizer()
    card = try ModelCard(in: source)
    if let count = architecture.pieceCount, count < tokenizer.pieceCount {
      throw source.unsupported("its tokenizer has more pieces than its vocab_size")
    }
  }

  /// The tokenizer for making vectors of texts. The E5 models were taught on texts that start with "query: " or
  /// "passage: ", and their authors ask for the first wherever vectors serve as features. No file says so.
  var sentenceTokenizer: any SubwordTokenizer {
    let names = [source.name, card.title ?? ""].map { $0.lowercased().split(separator: "/").last ?? "" }
    let isE5 = names.contains { name in
      let words = name.split(separator: "-").drop { $0 == "multilingual" }
      return words.first == "e5" && !words.contains("instruct")
    }
    return isE5 ? PrefixedTokenizer(tokenizer, prefixes: ["query: ", "passage: "]) : tokenizer
  }

  /// Downloads the weights, if they are not at hand.
  func checkpoint() throws -> Checkpoint {
    Checkpoint(try Safetensors(path: source.pathOfWeights()), architecture: architecture)
  }

  /// Checks that the parts of `embedder` fit each other, and gives it this model's name and licence.
  func encoder(_ embedder: ContextualEmbedder) throws -> TextEncoder {
    guard let checked = try? ContextualEmbedder(component: embedder.component) else {
      throw GlossaError.damagedDownload(
        "its vocabulary, configuration and weights do not fit", file: try source.pathOfWeights())
    }
    return TextEncoder(checked, name: source.name, revision: source.revision, license: card.license)
  }
}
