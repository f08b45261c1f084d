/// Gives each text's vector, from a pretrained encoder.
public struct EmbeddingRequest: AnswerRequest {
  /// The texts.
  public var input: TextInput
  /// The encoder's name or path. By default, `TextEncoder.defaultName`.
  public var embedding: String?
  /// Whether to give the word pieces that the encoder spells each text with.
  public var showsPieces: Bool
  /// Whether the encoder's weights are first rounded to 8 bits, which is faster and changes the vectors a little.
  public var quantizes = false

  /// Creates a request.
  public init(input: TextInput, embedding: String? = nil, showsPieces: Bool = false) {
    self.input = input
    self.embedding = embedding
    self.showsPieces = showsPieces
  }

  /// The encoder, if it is named.
  public var resources: [String] { embedding.map { [$0] } ?? [] }

  /// Opens the input and loads the encoder, which is downloaded if need be.
  public func answers(in context: WorkflowContext) throws -> AnswerStream<EmbeddedText> {
    let source = try input.open(in: context)
    let loaded = try TextEncoder(named: embedding, in: context)
    let encoder = quantizes ? loaded.quantized() : loaded
    let tokenizer = showsPieces ? encoder.tokenizer : nil
    if showsPieces && tokenizer == nil {
      throw GlossaError.badRequest(
        "word vectors have no word pieces", remedy: "Leave out \(setting: "showsPieces").")
    }
    var hasWarned = false
    return AnswerStream(source, answerColumns: (showsPieces ? ["pieces"] : []) + ["vector"]) {
      guard let rows = try source.nextBatch() else { return nil }
      let texts = rows.map(\.text)
      if !hasWarned, let warning = encoder.coverageWarning(for: texts) {
        context.warn("unknown_words", "\(warning)")
        hasWarned = true
      }
      let vectors = try encoder.vectors(for: texts, monitor: context.monitor)
      return AnswerStream.Batch(rows: rows) { block in
        block.map { index in
          let ids = tokenizer.map { $0.addingSpecialTokens(to: $0.pieces(of: texts[index])[...]) }
          return EmbeddedText(
            vector: vectors[index], pieces: ids?.compactMap { tokenizer?.name(ofPiece: $0) },
            pieceIDs: ids?.map { Int($0) })
        }
      }
    }
  }
}

/// What an encoder makes of a text.
public struct EmbeddedText: Sendable {
  /// The text's vector.
  public let vector: [Float]
  /// The word pieces that spell the text, if they were asked for.
  public let pieces: [String]?
  /// Those pieces' numbers in the encoder's vocabulary.
  public let pieceIDs: [Int]?

  /// The pieces if there are any, and then the vector, each with spaces between its items.
  package var cells: [String] {
    [pieces, vector.map(\.description)].compactMap { $0?.joined(separator: " ") }
  }
}

extension EmbeddedText: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    json.add("vector", each: vector) { JSONValue($0) }
    guard let pieces else { return }
    json.add("pieces", each: pieces) { JSONValue($0) }
    json.add("piece_ids", each: pieceIDs) { JSONValue($0) }
  }

  func forEachLine(_ body: ([String]) -> Void) { body(cells) }
}
