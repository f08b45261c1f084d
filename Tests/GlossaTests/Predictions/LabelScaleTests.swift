import Testing

@testable import Glossa

struct LabelScaleTests {
  @Test(
    arguments: [
      ("4", 4), ("-0.5", -0.5), ("-0,5", -0.5), ("4 stars", 4), ("4.5 out of 5", 4.5), ("3/5", 3),
      ("$1,200", 1200),
      ("1.200,50 €", 1200.5), ("1,234,567", 1_234_567), ("0,125", 0.125), ("star-3", 3), ("★★★☆☆", 3),
      ("−2", -2),
      ("good", nil), ("nan", nil), ("inf", nil),
    ] as [(String, Double?)])
  func readsTheNumberOfALabelAsPeopleWriteIt(label: String, number: Double?) {
    #expect(LabelScale.number(in: label) == number)
  }

  @Test func putsANumberInItsBin() {
    let scale = LabelScale(labels: ["1 to 2", "3", "4 to 9"], values: [1.5, 3, 6], edges: [2.5, 3.5])
    #expect(
      ["-7", "2.4", "3.0", "3.5", "4 to 9", "x"].map(scale.label) == [
        "1 to 2", "1 to 2", "3", "4 to 9", "4 to 9", "x",
      ])
    #expect(scale.expectedValue(under: [0.5, 0.25, 0.25]) == 3)
  }
}
