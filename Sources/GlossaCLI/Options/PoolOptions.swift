import GlossaWorkflows

/// The input of the commands that work on unlabelled texts, and the encoder that reads them.
struct PoolOptions {
  @Argument("DATA", help: "Files, folders or archives of texts in any format, or - for standard input.")
  var paths: [String] = []
  @OptionGroup("Encoder") var encoder = PoolEncoderOptions()
  @OptionGroup("Reading data") var data = DataOptions()
}

/// What decides the encoder.
struct PoolEncoderOptions {
  @OptionGroup("Encoder") var embedding = EmbeddingOptions()
  @Option("--language", "TAG", help: "The texts' language, such as de, if it should not be detected.")
  var language: String? = nil
}
