import Glossa

/// Joins the rows of a table that has a token in each into sentences.
///
/// A sentence ends where the sentence column takes a new value, or at an empty row if there is no such
/// column. That column may be filled for a sentence's first token only.
struct SentenceAssembler {
  let sentenceColumn: Column?
  private let log: WarningLog
  private var current: DataRow?
  private var followsEmptyRow = false
  private var sentenceCount = 0

  init(sentenceColumn: Column?, log: WarningLog) {
    self.sentenceColumn = sentenceColumn
    self.log = log
  }

  /// Takes rows, with `nil` for an empty one, and returns the sentences that they complete.
  mutating func add(_ rows: [DataRow?]) -> [DataRow] {
    var sentences: [DataRow] = []
    for row in rows {
      let id = row.flatMap { sentenceColumn?.value(in: $0.fields) }.flatMap {
        $0.isMissing ? nil : $0.scalarText
      }
      guard var row else {
        followsEmptyRow = true
        continue
      }
      if sentenceColumn == nil ? followsEmptyRow : id != nil && id != current?.id,
        let sentence = current.take()
      {
        sentences.append(Self.completed(sentence))
      }
      followsEmptyRow = false
      if current == nil || row.isDamaged {
        if current == nil { sentenceCount += 1 }
        row.id = current?.id ?? id
        current = row
      } else {
        current?.tokens?.append(contentsOf: row.tokens ?? [])
        current?.tags?.append(contentsOf: row.tags ?? [])
        current?.lemmas?.append(contentsOf: row.lemmas ?? [])
        current?.notes += row.notes
      }
    }
    return sentences
  }

  /// The last sentence, if one is still open, or all of them if nothing has parted them.
  func finish() -> [DataRow] {
    guard let last = current.map(Self.completed) else { return [] }
    return sentenceCount == 1 && sentenceColumn == nil ? last.cutIntoSentences(noting: log) : [last]
  }

  private static func completed(_ sentence: DataRow) -> DataRow {
    var sentence = sentence
    sentence.setSentence(tokens: sentence.tokens ?? [], tags: sentence.tags)
    sentence.checkTags()
    return sentence
  }
}
