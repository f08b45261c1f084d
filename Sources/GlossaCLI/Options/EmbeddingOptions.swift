import Glossa
import GlossaPretrained

/// The choice of a pretrained encoder. Loading one is the only thing that Glossa uses the network for.
struct EmbeddingOptions {
  @Option(
    "--embedding", "NAME|PATH",
    help: "The pretrained encoder: a Hugging Face name, which is downloaded once, a folder, a text file of "
      + "word2vec or GloVe vectors, or a transfer model. By default \(TextEncoder.defaultName).")
  var name: String? = nil

  /// Loads the encoder, and says which it is.
  func encoder(console: Console) throws -> TextEncoder {
    let encoder = try TextEncoder(pretrained: name ?? TextEncoder.defaultName, monitor: console.monitor)
    console.note("Encoder: \(encoder.description).")
    return encoder
  }
}
