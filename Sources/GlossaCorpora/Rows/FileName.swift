/// A file's name in lower case, without a final `.gz`, cut at its last dot.
struct FileName {
  let stem: String
  let pathExtension: String

  init(_ path: String) {
    var name = (path.split(separator: "/").last ?? "").lowercased()[...]
    if name.hasSuffix(".gz") { name = name.dropLast(3) }
    let dot = name.lastIndex(of: ".")
    stem = String(name[..<(dot ?? name.endIndex)])
    pathExtension = dot.map { String(name[$0...].dropFirst()) } ?? ""
  }
}
