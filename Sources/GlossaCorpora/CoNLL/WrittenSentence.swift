/// Rebuilds a sentence as it was written, from the words of CoNLL-U.
struct WrittenSentence {
  private(set) var text: [UInt8] = []
  private(set) var ranges: [Range<Int>] = []
  private var needsSpace = false
  /// The written form that the next words share, how much of it they have spelled, and how many are to come.
  private var contraction = (range: 0..<0, spelled: 0, wordsLeft: 0)

  mutating func addContraction(_ form: Bytes, of wordCount: Int, isFollowedBySpace: Bool) {
    let range = write(form, isFollowedBySpace: isFollowedBySpace)
    contraction = (range, range.lowerBound, wordCount)
  }

  mutating func addWord(_ form: Bytes, isFollowedBySpace: Bool) {
    guard contraction.wordsLeft > 0 else {
      return ranges.append(write(form, isFollowedBySpace: isFollowedBySpace))
    }
    contraction.wordsLeft -= 1
    let start = contraction.spelled
    // "don't" is "do" and "n't" side by side, but "del" is not "de" and "el".
    let isSpelled = text[start...].starts(with: form)
    contraction.spelled = isSpelled ? start + form.count : text.count
    ranges.append(isSpelled ? start..<start + form.count : contraction.range)
  }

  private mutating func write(_ form: Bytes, isFollowedBySpace: Bool) -> Range<Int> {
    if needsSpace { text.append(.space) }
    needsSpace = isFollowedBySpace
    text += form
    return text.count - form.count..<text.count
  }
}
