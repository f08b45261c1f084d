import Glossa
import Testing

struct JSONValueTests {
  @Test func keepsOrderAndDigits() throws {
    let text = #"{"z":[1.50,-0,1e3,true,null],"a":{"":"x"}}"#
    #expect(try JSONValue(parsing: text).text() == text)
    #expect(try JSONValue(parsing: JSONValue(parsing: text).text(indented: true)).text() == text)
  }

  @Test func stringsAgreeWithFoundation() throws {
    var generator = SeededGenerator(seed: 3)
    let alphabet = Array("ab \"\\/\n\t\u{0}\u{1B}\u{7F}\u{85}\u{A0}é語😀".unicodeScalars)
    for length in 0..<300 {
      let text = String(
        String.UnicodeScalarView(
          (0..<length % 40).map { _ in alphabet[generator.integer(below: alphabet.count)] }))
      #expect(try JSONDecoder().decode(String.self, from: Data(JSONValue(text).bytes())) == text)
      #expect(try JSONValue(parsing: JSONEncoder().encode(text)).string == text)
    }
  }

  @Test func readsSurrogates() throws {
    #expect(try JSONValue(parsing: #""\ud83d\ude00 \ud83d!""#).string == "😀 \u{FFFD}!")
  }

  @Test(arguments: [
    ("{\n\"a\": 1,\n}", 3), ("[1 2]", 1), ("\r\n\r\n\"open\n\"", 3), ("[01]", 1), (#""\x""#, 1), ("", 1),
    ("[]\n[]", 2),
  ])
  func namesTheLineOfAFault(text: String, line: Int) {
    let error = #expect(throws: GlossaError.self) { try JSONValue(parsing: text) }
    #expect(error?.line == line)
  }

  @Test func refusesDeepNesting() {
    let error = #expect(throws: GlossaError.self) {
      try JSONValue(parsing: String(repeating: "[", count: 100_000))
    }
    #expect(error?.problem.contains("128 levels") == true)
  }
}
