import Glossa
import GlossaPretrained
import GlossaTestSupport
import Testing

@Suite struct WordVectorFileTests {
  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func load(_ text: String) throws -> TextEncoder {
    try TextEncoder(pretrained: folder.write("vectors.txt", text).path)
  }

  @Test(arguments: [
    "good 1 0\nFilm 0 -2e0\n. . . 1 1\ngood 5 5\n",
    "\u{FEFF}2 2\r\ngood 1.0 0.0 \r\nFilm\t0.0\t-2.0 \r\n\r\n",
  ])
  func aTextIsTheMeanOfItsKnownWords(file: String) throws {
    let encoder = try load(file)
    #expect(encoder.name == "vectors.txt" && encoder.dimension == 2)
    #expect(zip(encoder.vector(for: "A GOOD Film"), [0.5, -1]).allSatisfy { abs($0 - $1) < 1e-4 })
    #expect(encoder.vector(for: "nothing known") == [0, 0])
    #expect(encoder.coverageWarning(for: ["nothing here is known at all"]) != nil)
    let words = try TextEncoder(component: encoder.component).wordVectors(for: [["x"], ["good"]]) { _, _ in }
    #expect(words.map { $0.rounded() } == [0, 0, 1, 0])
  }

  @Test(arguments: [
    ("a 1 2\nb 1\n", 2, "it has 1 number instead of 2"),
    ("a 1 2\n\nb 1 2 3\n", 3, "it has more than 2 numbers"),
    ("a 1 2\nb 1 nan\n", 2, "\"nan\" is not a number"),
    ("3 2\na 1 2\n", 1, "it announces 3 words but holds 1"),
    ("1 -2\na 1 2\n", 1, "this is not a word and its vector"),
    ("word\n", 1, "this is not a word and its vector"),
    ("1 2\na \0\0\0\0", nil, "this is a binary file"),
    ("", nil, "the file is empty"),
  ])
  func faultsAreLocated(file: String, line: Int?, problem: String) {
    let error = #expect(throws: GlossaError.self) { try load(file) }
    #expect(error?.problem == problem && error?.line == line)
  }

  @Test func aMissingFileIsNotLookedForOnTheHub() {
    let error = #expect(throws: GlossaError.self) { try TextEncoder(pretrained: "glove.6B.50d.txt") }
    #expect(error?.problem.hasPrefix("there is no encoder at") == true)
  }
}
