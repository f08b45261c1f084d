import Glossa
import GlossaTestSupport
import GlossaTraining
import Testing

struct QuickClassifierTests {
  private let encoder: CachedEncoder

  init() throws { encoder = CachedEncoder(try Themes.encoder(), cache: nil) }

  private func probabilities(_ model: QuickClassifier, _ text: String) throws -> [Float] {
    Array(model.probabilities(of: try encoder.vectors(of: [text])).stored)
  }

  @Test func namesAloneGiveAModel() throws {
    let model = QuickClassifier(
      examples: try encoder.vectors(of: []), labels: [], labelCount: 4,
      names: try encoder.vectors(of: Themes.names))
    let shares = try probabilities(model, "owl wren crow")
    #expect(shares[2] > 0.5 && abs(shares.reduce(0, +) - 1) < 1e-5)
  }

  @Test func withNothingToLearnFromEveryLabelIsAsLikely() throws {
    let model = QuickClassifier(examples: try encoder.vectors(of: []), labels: [], labelCount: 4)
    #expect(try probabilities(model, "owl") == [0.25, 0.25, 0.25, 0.25])
  }

  @Test func aTextMayGetSeveralLabels() throws {
    let texts = Themes.texts(count: 24) + ["apple pear saw drill", "plum fig owl wren", "axe file crow swan"]
    let model = QuickClassifier(
      examples: try encoder.vectors(of: texts),
      labels: (0..<24).map { [$0 % 4] } + [[0, 1], [0, 2], [1, 2]],
      labelCount: 4, isMultiLabel: true)
    #expect(
      try probabilities(model, "lime mango hammer chisel").map { $0 > 0.5 } == [true, true, false, false])
  }

  @Test(arguments: [
    ("card_arrival", "card arrival"), ("CardArrival", "card arrival"), ("CARD-ARRIVAL", "card arrival"),
    ("ATMSupport", "atm support"), ("findATMs", "find atms"), ("rec.sport/hockey", "rec sport hockey"),
    ("ÜberweisungÄndern", "überweisung ändern"), ("体育", "体育"), ("_", "_"),
  ])
  func namesAreReadAsWords(label: String, wording: String) { #expect(LabelName(label).wording == wording) }
}
