/// A file that holds no text, known by its first bytes so that the error can say what it is.
struct ForeignFile {
  let name: String
  let remedy: String

  private static let export = "Export its rows as CSV or JSON Lines."
  private static let unpack = "Unpack it first, or pack it as zip or gzip."
  private static let signatures: [(start: [UInt8], name: String, remedy: String)] = [
    ([0x89] + Array("GLOSSA".utf8), "a Glossa model", "Check the order of the arguments."),
    ([0xD0, 0xCF, 0x11, 0xE0], "an old or password-protected Office file", "Save it as .xlsx or CSV."),
    (Array("%PDF-".utf8), "a PDF document", "Save its text as a plain text file."),
    (Array("{\\rtf".utf8), "a rich text document", "Save it as plain text."),
    ([0xFF, 0xFF, 0xFF, 0xFF], "an Arrow stream", "Save its rows with to_parquet() or to_json()."),
    (Array("ARROW1\0".utf8), "an Arrow file", export),
    (Array("SQLite format 3\0".utf8), "an SQLite database", export),
    ([0xFD, 0x37, 0x7A, 0x58, 0x5A], "an xz archive", unpack),
    (Array("Rar!".utf8) + [0x1A], "a RAR archive", unpack),
    ([0x80, 2], "a Python pickle", export),
    ([0x80, 3], "a Python pickle", export),
    ([0x80, 4, 0x95], "a Python pickle", export),
    ([0x80, 5, 0x95], "a Python pickle", export),
    ([0x93] + Array("NUMPY".utf8), "a NumPy array", export),
    ([0x89] + Array("HDF".utf8), "an HDF5 file", export),
    (Array("Obj".utf8) + [1], "an Avro file", export),
    (Array("RDX".utf8) + [0x33, 0x0A], "an R workspace", export),
    (Array("X\n".utf8) + [0, 0, 0], "an R object", export),
    ([0x28, 0xB5, 0x2F, 0xFD], "a Zstandard archive", unpack),
    ([0x37, 0x7A, 0xBC, 0xAF], "a 7-Zip archive", unpack),
  ]

  init?(head: [UInt8]) {
    // The fourth byte is the size of a block.
    if head.starts(with: "BZh".utf8), head.dropFirst(4).starts(with: "1AY".utf8) {
      name = "a bzip2 archive"
      remedy = Self.unpack
      return
    }
    if let match = Self.signatures.first(where: { $0.start[0] == head.first && head.starts(with: $0.start) })
    {
      (name, remedy) = (match.name, match.remedy)
      return
    }
    // Text may carry the odd NUL or escape, but binary data is full of control characters.
    let length = min(head.count, 512)
    let controls = (0..<length).reduce(0) { $0 + (head[$1] < 8 || head[$1] &- 14 < 13 ? 1 : 0) }
    guard controls > max(4, length / 20) else { return nil }
    name = "binary data"
    remedy = "Give a file of text, such as CSV or JSON Lines."
  }
}
