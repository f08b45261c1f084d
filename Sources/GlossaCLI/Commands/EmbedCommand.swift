import Glossa
import GlossaCorpora
import GlossaEvaluation

struct EmbedCommand: Command {
  static let help = CommandHelp(
    name: "embed", summary: "Print each text's vector, from a pretrained encoder.",
    discussion: "Texts of like meaning get like vectors. Each line of output has one text's numbers.",
    examples: [
      "glossa embed \"Where is my card?\"",
      "glossa embed --input tickets.csv --embedding all-MiniLM-L12-v2 --json > vectors.jsonl",
    ])

  @OptionGroup("Input") var input = TextInput()
  @OptionGroup("Encoder") var embedding = EmbeddingOptions()
  @Flag("--pieces", help: "Also show the word pieces that the encoder spells each text with.") var showsPieces

  func run(console: Console) throws {
    let stream = try input.open(console: console)
    let encoder = try embedding.encoder(console: console)
    if showsPieces && encoder.tokenizer == nil {
      throw usageError("word vectors have no word pieces", remedy: "Leave out --pieces.")
    }
    var hasWarned = false
    try stream.forEachBatch(console: console) { rows in
      let texts = rows.map(\.text)
      if !hasWarned, let warning = encoder.coverageWarning(for: texts) {
        console.warn(warning)
        hasWarned = true
      }
      for (row, vector) in zip(rows, try encoder.vectors(for: texts, monitor: console.monitor)) {
        print(row, vector: vector, tokenizer: showsPieces ? encoder.tokenizer : nil, to: console)
      }
    }
  }

  private func print(_ row: DataRow, vector: [Float], tokenizer: WordPieceTokenizer?, to console: Console) {
    let ids = tokenizer.map { $0.marked($0.pieces(of: row.text)[...]) } ?? []
    let pieces = ids.compactMap { tokenizer?.name(ofPiece: $0) }
    if console.wantsJSON {
      var json: JSONValue = ["vector": .array(vector.map { JSONValue($0) })]
      if showsPieces {
        json["pieces"] = JSONValue(pieces)
        json["piece_ids"] = .array(ids.map { JSONValue(Int($0)) })
      }
      return console.print(json: row.json(json))
    }
    let answer =
      row.error.map { ["error: \($0.message.withFlags)"] }
      ?? (showsPieces ? [pieces, vector.map(\.description)] : [vector.map(\.description)]).map {
        $0.joined(separator: " ")
      }
    let cells = (row.id.map { [$0] } ?? []) + answer
    console.write((cells.map(\.withVisibleControls).joined(separator: "\t") + "\n").utf8)
  }
}
