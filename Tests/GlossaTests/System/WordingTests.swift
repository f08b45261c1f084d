import Glossa
import Testing

struct WordingTests {
  @Test func numbers() {
    #expect(
      [1.counted("label"), Int(1_234_567).counted("row"), (-100).grouped] == [
        "1 label", "1,234,567 rows", "-100",
      ])
    #expect(
      [Double(0.9149).asPercentage, (-0.001).fixed(2), Double(0.05).fixed(3), Int(999_999).asFileSize] == [
        "91.5%", "0.00", "0.050", "1.0 MB",
      ])
  }

  @Test func listsAndSuggestions() {
    #expect(["a", "b", "c", "d"].listed(limit: 2) == "a, b and 2 more")
    #expect(["--test", "--seed"].nearest(to: "--tset") == "--test")
    #expect(["--test", "--seed"].nearest(to: "--language") == nil)
  }
}
