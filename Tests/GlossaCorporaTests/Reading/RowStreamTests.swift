import Glossa
import GlossaCorpora
import Testing

struct RowStreamTests {
  @Test func everyLineIsARow() throws {
    let lines = ["Hello, Ann", "", "[laughs] no, thanks", "text", "a, b, c"]
    #expect(try rows(lines.joined(separator: "\n") + "\n", as: "data.txt").map(\.text) == lines)
  }

  @Test(arguments: ["text\n", ""])
  func oneColumnKeepsItsCommas(header: String) throws {
    let found = try rows(
      header + "Well, it works\nNo commas here\n\"Quoted, too\"\nOne, two, three\n", as: "data.csv")
    #expect(found.map(\.text) == ["Well, it works", "No commas here", "Quoted, too", "One, two, three"])
  }

  @Test func emptyAndDamagedRowsKeepTheirPlace() throws {
    let lines =
      #"{"id": "a", "text": "one", "n": [1]}"# + "\n{broken\n" + #"{"id": "c", "text": null}"# + "\n"
    let found = try rows(lines, as: "data.jsonl") { $0.skipsBadRows = true }
    #expect(found.map(\.id) == ["a", nil, "c"])
    #expect(found.map(\.error?.line) == [nil, 2, nil])
    #expect(found[0].columns.map { "\($0.name)=\($0.value)" } == ["id=a", "text=one", "n=[1]"])
    #expect(found[0][column: "N"] == "[1]")
  }

  @Test func givenTokensComeThrough() throws {
    #expect(try rows(#"{"tokens": ["a", "b"]}"#, as: "data.jsonl").map(\.tokens) == [["a", "b"]])
  }

  @Test func aLongFileComesInBatches() throws {
    let packed = Archives.gzip(Array(String(repeating: "a line\n", count: 10_000).utf8))
    let sizes = try withFiles(["data.txt.gz": packed]) { url in
      let stream = try RowStream(contentsOf: url)
      var sizes: [Int] = []
      while let batch = try stream.nextBatch() { sizes.append(batch.count) }
      return sizes
    }
    #expect(sizes.count > 1 && sizes.reduce(0, +) == 10_000)
  }

  @Test func missingAndEmptyInputsAreNamed() {
    expectError("nowhere.csv", "no such file") { try RowStream(contentsOf: URL(filePath: "nowhere.csv")) }
    for contents in ["", "text,label\n", "\n\n"] {
      expectError("data.csv", "no examples") { try texts(contents) }
    }
    expectError("data.json", "no examples") { try texts("[]", as: "data.json") }
  }

  /// Seeded damage to a sample of each format may be refused, but only with a `GlossaError`.
  @Test(arguments: [
    ("a.csv", Array("id,text,label\n1,\"a, \"\"é\"\"\",x\n2,[b](C) 😀,['y']\n".utf8)),
    (
      "a.jsonl",
      Array("{\"text\":\"😀 ab\",\"label\":[[2,4,\"X\"]]}\n{\"tokens\":[\"a\"],\"tags\":[\"O\"]}\n".utf8)
    ),
    (
      "a.conllu", Array("# sent_id = 1\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n1\ta\ta\tX\t_\t_\t0\t_\t_\t_\n".utf8)
    ),
    ("a.txt", Array("__label__a b c\n\\[a\\\\[é](B) c B-X\n\nd O\n".utf8)),
    ("a.zip", Archives.zip([("a/1.txt", "one"), ("b/2.txt", "two")])),
    ("a.tgz", Archives.gzip(Archives.tar([("a/1.txt", "one")]))),
  ])
  func damageNeverTraps(name: String, sample: [UInt8]) throws {
    var generator = SeededGenerator(seed: 1)
    for _ in 0..<60 {
      var bytes = sample
      for _ in 0...generator.integer(below: 3) {
        let position = generator.integer(below: bytes.count)
        let replacement = [
          sample[generator.integer(below: sample.count)], UInt8(generator.integer(below: 256)),
        ]
        bytes.replaceSubrange(position...position, with: replacement.prefix(generator.integer(below: 3)))
      }
      do { _ = try withFiles([name: bytes]) { try Dataset(contentsOf: [$0]) } } catch {
        #expect(error is GlossaError)
      }
    }
  }
}
