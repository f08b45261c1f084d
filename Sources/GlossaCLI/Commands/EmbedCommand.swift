import GlossaWorkflows

struct EmbedCommand: Command {
  static let help = CommandHelp(
    name: "embed", summary: "Print each text's vector, from a pretrained encoder.",
    discussion: "Texts of like meaning get like vectors. Each line of output has one text's numbers.",
    examples: [
      "glossa embed \"Where is my card?\"",
      "glossa embed --input tickets.csv --embedding all-MiniLM-L12-v2 --json > vectors.jsonl",
    ])

  @OptionGroup("Input") var texts = TextOptions()
  @OptionGroup("Encoder") var embedding = EmbeddingOptions()
  @Flag("--pieces", help: "Also show the word pieces that the encoder spells each text with.") var showsPieces
  @Flag("--quantize", help: "Round the encoder's weights to 8 bits: faster, with nearly the same vectors.")
  var quantizes

  func run(console: Console) throws {
    var request = EmbeddingRequest(
      input: try texts.input(for: console), embedding: embedding.name, showsPieces: showsPieces)
    request.quantizes = quantizes
    try AnswerOutput().write(request, to: console) { row, page in
      let cells = (row.row.id.map { [$0] } ?? []) + (row.error.map { ["error: \($0)"] } ?? row.answer.cells)
      for (index, cell) in cells.enumerated() { page.write(index > 0 ? "\t\(cell)" : "\(cell)") }
      page.print()
    }
  }
}
