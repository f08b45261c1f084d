import Glossa

extension FuzzInput {
  func checkJSONRoundTrip() throws {
    guard let value = try? JSONValue(parsing: bytes) else { return }
    try require((try? JSONValue(parsing: value.bytes())) == value, "written JSON reads back the same")
  }

  func checkTokenization() throws {
    let text = String(decoding: bytes, as: UTF8.self)
    for unit in [Tokenizer.Unit.word, .sentence, .paragraph] {
      let plain = Tokenizer(unit: unit).tokens(in: text)
      try require(
        plain.allSatisfy { text.utf8[$0.range].elementsEqual($0.text.utf8) }, "a token stands at its range")
      let starts = Tokenizer(unit: unit, markup: .html).tokens(in: text).map(\.range.lowerBound)
      try require(starts == starts.sorted(), "tokens come in order")
    }
    let normal = Normalization.composed(text.unicodeScalars)
    try require(Normalization.composed(normal) == normal, "composing twice changes nothing")
    _ = Normalization.word(text, foldingCase: true)
  }
}
