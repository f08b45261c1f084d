extension Trainer {
  /// This trainer with the encoder that suits its examples' language, if it needs one and has none, and with its
  /// vectors kept on disk.
  func withEncoder(for examples: Corpus<Model.Example>, in context: WorkflowContext) throws -> Self {
    guard var trainer = self as? any EncoderTrainer, trainer.usesEncoder else { return self }
    if trainer.encoder == nil {
      // The larger encoder would make poor use of a limited time or size.
      trainer.encoder = try TextEncoder(
        suiting: examples.lazy.map(\.plainText), language: language, tunesWords: trainer.tunesWordsFreely,
        in: context)
    }
    if let cache = try context.vectorCache() { trainer.keepVectors(in: cache) }
    return trainer as? Self ?? self
  }
}

extension TextEncoder {
  /// The encoder for `language`, or else for the language of a sample of `texts`.
  ///
  /// - Parameter tunesWords: Whether it will be fine-tuned to tag words.
  init<Texts: RandomAccessCollection<String>>(
    suiting texts: Texts, language: String?, tunesWords: Bool = false, in context: WorkflowContext
  ) throws
  where Texts.Index == Int {
    let sample = stride(from: texts.startIndex, to: texts.endIndex, by: 1 + texts.count / 500).map {
      texts[$0]
    }
    let found = language == nil ? try LanguageRecognizer().foreignLanguage(of: sample) : nil
    let language = language ?? found?.tag ?? "en"
    let subject = found?.isMostTexts == false ? "Some texts'" : "The texts'"
    let primary = String(language.lowercased().prefix(while: \.isLetter))
    if !["en", "eng", LanguageRecognizer.undetermined].contains(primary) {
      try self.init(
        preferring: Self.multilingualName, downloadSize: "480 MB",
        reason: "\(subject) language is \(language), so the encoder is the multilingual one.",
        warning: "encoder_language", in: context)
    } else if tunesWords {
      try self.init(
        preferring: Self.taggingName, downloadSize: "330 MB",
        reason: "For words, the encoder is a larger one that reads capitals.", warning: "encoder_choice",
        in: context)
    } else {
      try self.init(named: nil, in: context)
    }
  }

  /// An encoder that suits the task better than the usual one, which stands in if it alone can be had.
  private init(
    preferring name: String, downloadSize: String, reason: String, warning: String,
    in context: WorkflowContext
  ) throws {
    let download = Self.isDownloaded(name) ? "" : " It is a download of \(downloadSize)."
    context.note("\(reason)\(download) To choose another, give \(setting: "embedding").")
    do {
      self = try Self(named: name, in: context)
    } catch let error as GlossaError where Self.isDownloaded(Self.defaultName) {
      context.warn(
        warning,
        "\(error.problem). The small English encoder is used instead, and suits these texts less well.")
      self = try Self(named: nil, in: context)
    }
  }
}

extension LanguageRecognizer {
  /// The commonest language but English, if those make up a quarter of the texts whose language is plain.
  fileprivate func foreignLanguage(of texts: [String]) -> (tag: String, isMostTexts: Bool)? {
    var counts: [String: Int] = [:]
    for text in texts {
      let best = hypotheses(for: String(text.unicodeScalars.prefix(500)), maximumCount: 1).first
      if let best, best.probability >= 0.9 { counts[best.language, default: 0] += 1 }
    }
    let englishCount = counts.removeValue(forKey: "en") ?? 0
    let foreignCount = counts.values.reduce(0, +)
    // Among codes or names, a few are always taken for some language.
    guard 3 * foreignCount >= englishCount, 5 * foreignCount >= texts.count else { return nil }
    return counts.sorted { $0.key < $1.key }.max { $0.value < $1.value }
      .map { ($0.key, 2 * $0.value > foreignCount + englishCount) }
  }
}
