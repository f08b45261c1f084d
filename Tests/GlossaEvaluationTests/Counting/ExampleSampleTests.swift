import Testing

@testable import GlossaEvaluation

struct ExampleSampleTests {
  private func sample(count: Int, labelCount: Int) -> ExampleSample {
    (0..<count).reduce(into: ExampleSample()) { sample, index in
      let example = JudgedExample(
        content: .text("text \(index)", isMultiLabel: false), id: nil, location: nil,
        actual: ["true \(index % labelCount)"],
        predicted: ["wrong"], probability: Double(index * 7 % count) / Double(count))
      sample.add(example, in: example.cells)
    }
  }

  @Test func keepsTheMostConfidentMistakesInOrder() {
    let expected = (0..<ExampleSample.mistakeLimit).map { Double(199 - $0) / 200 }
    #expect(sample(count: 200, labelCount: 2).mistakes.map(\.probability) == expected)
  }

  @Test(arguments: [500, 5000])
  func staysWithinItsCapacity(labelCount: Int) {
    let cells = sample(count: 6000, labelCount: labelCount).byCell
    #expect(cells.values.joined().count <= ExampleSample.capacity)
    #expect(cells.count == min(labelCount, ExampleSample.capacity))
  }
}
