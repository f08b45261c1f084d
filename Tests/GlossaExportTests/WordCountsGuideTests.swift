import Foundation
import Glossa
import GlossaCorpora
import GlossaExport
import GlossaTestSupport
import GlossaTraining
import Testing

// The guide's lines start here.
func wordCounts(in text: String) -> [String: Double] {
  let lowercase = text.lowercased().precomposedStringWithCanonicalMapping
  let words = lowercase.unicodeScalars.split { !CharacterSet.alphanumerics.contains($0) }
  return words.reduce(into: [:]) { counts, word in counts[String(word), default: 0] += 1 }
}
// The guide's lines end here.

@Suite struct WordCountsGuideTests {
  @Test func theGuideShowsTheseLines() throws {
    let source = try String(contentsOfFile: #filePath, encoding: .utf8).components(separatedBy: "\n")
    let lines = source.drop { !$0.hasPrefix("func wordCounts") }.prefix { !$0.hasPrefix("//") }
    let guide = try String(contentsOf: Checkout.url("Notebooks-free-docs/shipping.md"), encoding: .utf8)
    #expect(lines.count > 1 && guide.contains(lines.joined(separator: "\n")))
  }

  @Test func theyCountWhatThePresetCounts() throws {
    let texts = [
      "Don't stop, DON'T: it's 3.14 e-mails_too <b>&amp;</b>", "Straße CAFÉ cafe\u{301} İstanbul ΟΔΟΣ x² ½",
      "我喜欢 这部电影。 नमस्ते 한국어 ภาษาไทย", "good😀good 👩‍👩‍👧 zero\u{200B}width\r\nline’s",
    ]
    var trainer = ClassifierTrainer()
    trainer.features = .wordCounts
    let examples = texts.enumerated().map { LabeledText(text: $1, label: "\($0 % 2)") }
    let classifier = try TextClassifier(data: trainer.train(on: Corpus(examples)).file.data)
    for text in texts { #expect(classifier.features(of: text) == wordCounts(in: text)) }
    #expect(try CoreMLExport(classifier).takesWordCounts)
  }
}
