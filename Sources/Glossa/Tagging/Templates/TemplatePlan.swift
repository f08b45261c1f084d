/// Where an extractor finds what each template needs.
///
/// Each distinct word has a record: its form, the values of `attributes`, then the features of `wordTemplates`.
/// Each token has a place: where its word's record starts, then its `SentenceAttributes`.
struct TemplatePlan {
  /// A column of a neighbour's record, or of its place.
  struct Source {
    var offset: Int
    var column: Int
    var isInRecord: Bool
  }

  /// A template whose feature is looked up for each token, from one or two values.
  struct JointTemplate {
    var number: Int
    var first: Source
    var second: Source
    var hasSecond: Bool
  }

  /// Templates that describe one word and apply at the same offsets. Their features stand side by side.
  struct WordGroup {
    let offsets: [Int]
    let columns: Range<Int>
  }

  let attributes: [TokenAttribute]
  /// The templates that describe one word, each with the column of its value unless it is the bias.
  let wordTemplates: [(number: Int, column: Int?, appliesAtEdges: Bool)]
  let wordGroups: [WordGroup]
  /// Each feature that a token takes from a record.
  let wordSources: StoredArray<Source>
  let jointTemplates: StoredArray<JointTemplate>

  var recordSize: Int { 1 + attributes.count + wordTemplates.count }

  init(_ templates: [FeatureTemplate]) {
    let used = Set(templates.flatMap(\.parts).map(\.attribute))
    let attributes = TokenAttribute.allCases.filter { used.contains($0) && !$0.dependsOnSentence }
    func source(of part: FeatureTemplate.Part) -> Source {
      let index = attributes.firstIndex(of: part.attribute)
      let column = 1 + (index ?? SentenceAttributes.column(of: part.attribute))
      return Source(offset: part.offset, column: column, isInRecord: index != nil)
    }
    var remaining = templates.indices.filter { templates[$0].describesOneWord }
    var ordered: [Int] = []
    var groups: [WordGroup] = []
    while let offsets = remaining.first.map({ templates[$0].offsets }) {
      let start = 1 + attributes.count + ordered.count
      ordered += remaining.filter { templates[$0].offsets == offsets }
      remaining.removeAll { templates[$0].offsets == offsets }
      groups.append(WordGroup(offsets: offsets, columns: start..<1 + attributes.count + ordered.count))
    }
    self.attributes = attributes
    wordGroups = groups
    wordTemplates = ordered.map {
      ($0, templates[$0].parts.first.map { source(of: $0).column }, templates[$0].reach == nil)
    }
    wordSources = StoredArray(
      groups.flatMap { group in
        group.offsets.flatMap { offset in
          group.columns.map { Source(offset: offset, column: $0, isInRecord: true) }
        }
      })
    jointTemplates = StoredArray(
      templates.indices.filter { !templates[$0].describesOneWord }.map { number in
        let sources = templates[number].parts.map(source(of:))
        return JointTemplate(
          number: number, first: sources[0], second: sources[sources.count - 1], hasSecond: sources.count > 1)
      })
  }
}
