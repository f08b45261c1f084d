import Glossa

/// The facts in the YAML block that opens a model's README.md.
struct ModelCard {
  let license: String?
  /// The model's language, if it has just one.
  let language: String?
  /// The name under which it lists its results, which a copy in a folder keeps.
  let title: String?

  init(in source: some ModelSource) throws {
    let bytes = try source.path(of: "README.md").map { try MappedFile.bytes(at: $0) } ?? StoredArray()
    let lines = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline)
    let block = lines.first?.trimmed == "---" ? Array(lines.dropFirst().prefix { $0.trimmed != "---" }) : []
    license = Self.values(of: "license", in: block).first
    let languages = Self.values(of: "language", in: block)
    language = languages.count == 1 && (2...3).contains(languages[0].count) ? languages[0] : nil
    let results = Self.values(of: "model-index", in: block).first
    title = results.flatMap { $0.hasPrefix("name:") ? String($0.dropFirst("name:".count).trimmed) : nil }
  }

  /// A key's value, or the items of its list, whether that is written in brackets or with dashes.
  private static func values(of key: String, in lines: [Substring]) -> [String] {
    guard let index = lines.firstIndex(where: { $0.hasPrefix(key + ":") }) else { return [] }
    let inline = lines[index].dropFirst(key.count + 1).split { "[,]".contains($0) }
    let listed = lines[(index + 1)...].map(\.trimmed).prefix { $0.hasPrefix("- ") }.map { $0.dropFirst(2) }
    return (inline + listed).map { String($0.trimmed) }.filter { !$0.isEmpty }
  }
}
