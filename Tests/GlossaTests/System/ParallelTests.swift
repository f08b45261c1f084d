import Glossa
import Testing

struct ParallelTests {
  @Test(arguments: [1, 4])
  func resultsComeInOrderAndTheEarliestErrorWins(threads: Int) {
    withThreadLimit(threads) {
      #expect(Parallel.mapBlocks(of: 10, size: 4) { $0 } == [0..<4, 4..<8, 8..<10])
      let error = #expect(throws: GlossaError.self) {
        try Parallel.forEach(100) { if $0 >= 7 { throw GlossaError("failed", line: $0) } }
      }
      #expect(error?.line == 7)
    }
  }
}
