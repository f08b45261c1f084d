import GlossaCorpora
import Testing

struct WorkbookTests {
  static let notes = #"<row r="1"><c r="A1" t="inlineStr"><is><t>Read me first</t></is></c></row>"#
  static let data = """
    <row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c></row>
    <row r="3"><c r="B3" t="s"><v>2</v></c><c r="C3"><v>5.0</v></c></row>
    <row r="4"><c r="B4" t="str"><f>A1&amp;"x"</f><v>From a formula</v></c><c r="C4"/></row>
    <row r="9"><c r="B9" t="inlineStr"><is><t>Two_x000A_lines &#233;</t></is></c><c t="b"><v>0</v></c></row>
    """

  func workbook(_ sheets: [(name: String, rows: String)]) -> [UInt8] {
    let list = sheets.enumerated().map { #"<sheet name="\#($1.name)" sheetId="9" r:id="r\#($0)"/>"# }.joined()
    let links = sheets.indices.map { #"<Relationship Id="r\#($0)" Target="/xl/worksheets/\#($0).xml"/>"# }
      .joined()
    let strings =
      "<si><t>Text</t></si><si><t>Label</t></si><si><r><t>Fish &amp; </t></r><r><t>chips</t></r><rPh><t>x</t></rPh></si>"
    let merges = #"<mergeCell ref="C3:C4"/>"#
    return Archives.zip(
      [
        ("xl/workbook.xml", "<?xml version=\"1.0\"?><sheets>\(list)</sheets>"),
        ("xl/_rels/workbook.xml.rels", links), ("xl/sharedStrings.xml", strings),
      ]
        + sheets.enumerated().map {
          ("xl/worksheets/\($0).xml", "<x:sheetData>\($1.rows)</x:sheetData>\(merges)")
        })
  }

  @Test func readsEveryKindOfCellFromTheSheetThatHoldsData() throws {
    let corpus = try texts(bytes: workbook([("Notes", Self.notes), ("Reviews", Self.data)]), as: "data.xlsx")
    #expect(corpus.pairs == ["5: Fish & chips", "5: From a formula", "FALSE: Two\nlines é"])
    #expect(corpus.locations[2].description.hasSuffix("data.xlsx[Reviews]:9") && corpus.warnings.isEmpty)
  }

  @Test func namesTheOtherSheets() throws {
    let bytes = workbook([("May", Self.data), ("June", Self.data)])
    #expect(
      try texts(bytes: bytes, as: "data.xlsx").warnings.first?.message.contains("`sheet: June`") == true)
    for sheet in ["june", "2"] {
      #expect(try texts(bytes: bytes, as: "data.xlsx") { $0.sheet = sheet }.summary.contains("[June]"))
    }
    expectError("\"May\" or \"June\"") { try texts(bytes: bytes, as: "data.xlsx") { $0.sheet = "July" } }
  }

  @Test func refusesAStringThatIsNotThere() {
    expectError("[A]:1", "damaged") {
      try texts(bytes: workbook([("A", #"<row><c t="s"><v>7</v></c></row>"#)]), as: "data.xlsx")
    }
  }
}
