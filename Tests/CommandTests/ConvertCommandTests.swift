import Testing

struct ConvertCommandTests {
  @Test func mapsLabelsAndKeepsColumnsOnRequest() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("a.csv", "stars,body,shop\n1,=Bad one,x\n2,Poor one,x\n3,So so,x\n")
    let result = try glossa(
      "convert", "a.csv", "-o", "b.csv", "--map-label", "1,2=low", "--exclude-label", "3", "--keep-columns")
    #expect(result.lines == ["Wrote 2 texts to b.csv"])
    #expect(try glossa.folder.read("b.csv") == "text,label,shop\n\"'=Bad one\",low,x\nPoor one,low,x\n")
    #expect(try glossa("convert", "b.csv", "-o", "-").lines[0] == #"{"text":"=Bad one","label":"low"}"#)
  }

  @Test func marksTagsInlineInATable() throws {
    let glossa = try CommandRunner()
    try glossa(
      "convert", "-", "--to", "inline", "-o", "a.csv",
      input: #"{"tokens": ["My", "Apple", "TV"], "tags": ["_", "Product", "Product"]}"#)
    #expect(try glossa.folder.read("a.csv") == "text\nMy [Apple TV](Product)\n")
    #expect(
      try glossa("convert", "a.csv", "--to", "conll", "-o", "-").output
        == "My\tO\nApple\tB-Product\nTV\tI-Product\n\n")
  }

  @Test func takesOutHTMLOnRequest() throws {
    let result = try CommandRunner()(
      "convert", "-", "--markup", "html", "--to", "lines", "-o", "-",
      input: #"{"text": "<i>Fish</i> &amp; chips"}"#)
    #expect(result.output == "Fish & chips\n")
  }

  @Test func neverReplacesItsInputOrGuessesAFormat() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("a.csv", "text,label,note\na b,x,kept\n")
    #expect(try glossa("convert", "a.csv", "-o", "./a.csv").status != 0)
    #expect(try glossa.folder.read("a.csv").hasSuffix("kept\n"))
    let result = try glossa("convert", "a.csv", "-o", "b.dat")
    #expect(result.status == 2 && result.errors.contains("--to"))
  }
}
