import GlossaCorpora
import Testing

struct ArchiveStandardTests {
  let files = [("a/1.txt", "one"), ("b/2.txt", "two")]

  @Test func refusesAnArchiveThatIsCutAnywhere() {
    let (tar, zip) = (Archives.tar(files), Archives.zip(files))
    let gzip = Archives.gzip(Array("text,label\na b,x\nc d,y\n".utf8))
    var cuts: [ArraySlice<UInt8>] = [512, 1024, 1536, 2048, 2100].map { tar[..<$0] }
    for count in [1, 8, 12, 22] { cuts += [zip.dropLast(count), gzip.dropLast(count)] }
    for cut in cuts {
      expectError("cut short") { try texts(bytes: Array(cut), as: "data") { $0.skipsBadRows = true } }
    }
  }

  @Test func readsTarArchivesThatWereJoined() throws {
    #expect(
      try texts(bytes: Archives.tar([files[0]]) + Archives.tar([files[1]]), as: "a.tar").pairs == [
        "a: one", "b: two",
      ])
  }

  @Test func takesAZipEntrysUnicodePath() throws {
    let zip = Archives.zip(files, unicodePaths: ["a/1.txt": "спорт/1.txt"])
    #expect(try texts(bytes: zip, as: "a.zip").pairs == ["b: two", "спорт: one"])
  }

  func workbook(
    main: String = "xl/workbook.xml", strings: String = "xl/sharedStrings.xml", sheet: String = "sheet 1.xml"
  ) -> [UInt8] {
    func link(_ type: String, _ target: String) -> String {
      "<Relationship Id='\(type)' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/\(type)' Target='\(target)'/>"
    }
    func row(_ text: Int, _ truth: String) -> String {
      "<row><c t='s'><v>\(text)</v></c><c t='b'><v>\(truth)</v></c></row>"
    }
    return Archives.zip([
      ("_rels/.rels", link("officeDocument", "/" + main)),
      (main, "<sheets><sheet name='S' r:id='worksheet'/></sheets>"),
      (
        main.replacing("/", with: "/_rels/") + ".rels",
        link("worksheet", "../xl/sheet%201.xml") + link("sharedStrings", "/xl/sharedStrings.xml")
      ),
      (strings, "<si><t>win _xD83D__xDE00_ now</t></si><si><t>see _x005F_x0041_\r\nyou</t></si>"),
      ("xl/" + sheet, "<sheetData>" + row(0, "true") + row(1, "false") + row(1, "0") + "</sheetData>"),
    ])
  }

  @Test func followsAWorkbooksRelationshipsInAnyLetterCase() throws {
    for bytes in [
      workbook(), workbook(main: "book/workbook2.xml"), workbook(strings: "xl/SharedStrings.XML"),
    ] {
      let corpus = try texts(bytes: bytes, as: "a.xlsx") { $0.hasHeader = false }
      #expect(corpus.pairs.prefix(2) == ["TRUE: win 😀 now", "FALSE: see _x0041_\nyou"])
    }
    expectError("the sheet is damaged") { try texts(bytes: workbook(sheet: "other.xml"), as: "a.xlsx") }
  }
}
