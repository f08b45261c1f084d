/// Finds the attributes that depend on a token's sentence. Each has few values, whose numbers it remembers.
struct SentenceAttributes {
  typealias Values = (forms: UInt32, sentenceCase: UInt32, listed: UInt32)

  private enum SentenceCase: Int, CaseIterable { case lower, capitals, title, ordinary }

  static var count: Int { 3 }

  private let gazetteerLabels: [String]
  private var forms = [UInt32?](repeating: nil, count: formCount * formCount * formCount)
  private var cases = [UInt32?](repeating: nil, count: SentenceCase.allCases.count)
  private var listings: [UInt32?]
  private var notListed: UInt32?

  private static let formCount = WordForm.allCases.count
  private static let positionCount = SpanPosition.allCases.count

  init(gazetteerLabels: [String]) {
    self.gazetteerLabels = gazetteerLabels
    listings = Array(repeating: nil, count: gazetteerLabels.count * Self.positionCount)
  }

  /// Where an attribute stands in `Values`.
  static func column(of attribute: TokenAttribute) -> Int {
    attribute == .forms ? 0 : attribute == .sentenceCase ? 1 : 2
  }

  mutating func values(forms words: [WordForm], matches: [TermList.Match], numbering: any FeatureNumbering)
    -> [Values]
  {
    func number(_ remembered: inout UInt32?, _ name: @autoclosure () -> String) -> UInt32 {
      if let remembered { return remembered }
      var name = name()
      let number = name.withUTF8 { numbering.value($0) } ?? TemplateExtractor.absent
      remembered = number
      return number
    }
    let sentenceCase = Self.sentenceCase(of: words)
    let caseNumber = number(&cases[sentenceCase.rawValue], "\(sentenceCase)")
    let unlisted = gazetteerLabels.isEmpty ? TemplateExtractor.absent : number(&notListed, "no")
    var values: [Values] = words.indices.map { token in
      let before = token > 0 ? words[token - 1] : .edge
      let after = token + 1 < words.count ? words[token + 1] : .edge
      let code = (before.rawValue * Self.formCount + words[token].rawValue) * Self.formCount + after.rawValue
      let formsNumber = number(&forms[code], "\(before.name) \(words[token].name) \(after.name)")
      return (formsNumber, caseNumber, unlisted)
    }
    for match in matches {
      for token in match.tokens {
        let position = SpanPosition(of: token, in: match.tokens)
        let code = match.label * Self.positionCount + position.rawValue
        values[token].listed = number(&listings[code], "\(gazetteerLabels[match.label]):\(position)")
      }
    }
    return values
  }

  private static func sentenceCase(of words: [WordForm]) -> SentenceCase {
    let capitals = words.count { $0 == .capitals }
    let upper = capitals + words.count { $0 == .capitalized }
    let all = upper + words.count { $0 == .lower || $0 == .mixed }
    if upper == 0 { return .lower }
    return capitals == all ? .capitals : upper * 10 >= all * 7 ? .title : .ordinary
  }
}
