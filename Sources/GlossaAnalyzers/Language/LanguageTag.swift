import Glossa

/// A BCP 47 tag, as far as it tells which language a text is in: "zh_TW" is Chinese in traditional script.
struct LanguageTag {
  let language: String
  private let script: String?

  /// Codes that are old or wider names of a language that the models know.
  private static let synonyms = ["no": "nb", "tl": "fil", "iw": "he", "in": "id"]
  private static let chineseScripts = ["cn": "hans", "sg": "hans", "tw": "hant", "hk": "hant", "mo": "hant"]

  init(_ tag: String) {
    let parts = tag.lowercased().split { $0 == "-" || $0 == "_" }.map(String.init)
    let first = parts.first ?? ""
    let second = parts.dropFirst().first ?? ""
    language = Self.synonyms[first] ?? first
    script = second.count == 4 ? second : first == "zh" ? Self.chineseScripts[second] : nil
  }

  var isEnglish: Bool { language == "en" }
  var isUndetermined: Bool { language == LanguageRecognizer.undetermined }

  /// Whether the tag starts with a code of two or three letters, as "English" does not.
  var isWellFormed: Bool {
    (2...3).contains(language.utf8.count) && language.allSatisfy { ("a"..."z").contains($0) }
  }

  /// Whether both tags can be said of one text.
  func agrees(with other: LanguageTag) -> Bool {
    language == other.language && (script == other.script || script == nil || other.script == nil)
  }
}
