import Glossa
import GlossaCorpora

extension TokenizationRules {
  /// Learns how a corpus was cut into tokens.
  ///
  /// Each rule needs more evidence for it than against it. Where the corpus does not say which tokens had a
  /// space between them, any two neighbours may have been written as one.
  init(learningFrom sentences: [TaggedSentence], scheme: TagScheme) {
    func hasPossessive(_ sentence: TaggedSentence) -> Bool {
      zip(sentence.tokens, sentence.tags).contains { token, tag in
        token.utf8.last == UInt8(ascii: "s") && token.count > 2
          && (token.hasSuffix("'s") || token.hasSuffix("’s"))
          && (!scheme.marksSpans || tag != scheme.outsideTag)
      }
    }
    // A name is more use without its possessive, unless the corpus tags the two as one.
    self = TokenizationEvidence(sentences).rules(
      cuttingPossessives: !sentences.contains(where: hasPossessive))
  }
}

/// A corpus's tokens, case-folded, and how they follow one another.
private struct TokenizationEvidence {
  typealias Junction = TokenizationRules.Junction

  /// A distinct token.
  struct Word {
    let bytes: [UInt8]
    let scalars: [Unicode.Scalar]
    var count = 0

    var text: String { String(decoding: bytes, as: UTF8.self) }
    var mark: Unicode.Scalar? { scalars.count == 1 && Junction.isMark(scalars[0]) ? scalars[0] : nil }
    var hasApostrophe: Bool { scalars.count > 1 && scalars.contains("'") }
  }

  /// What stands between a token and the next.
  enum Gap { case none, unknown, space }

  private var words: [Word] = []
  private var ids: [[UInt8]: Int] = [:]
  private var tokens: [Int] = []
  private var gaps: [Gap] = []

  private static let longestWholeToken = 64

  init(_ sentences: [TaggedSentence]) {
    var written = StringTable.Builder()
    var foldedIDs: [Int] = []
    for sentence in sentences {
      for (index, token) in sentence.tokens.enumerated() {
        let id = Int(written.insert(token))
        if id == foldedIDs.count { foldedIDs.append(insert(Normalization.word(token, foldingCase: true))) }
        tokens.append(foldedIDs[id])
        words[foldedIDs[id]].count += 1
        gaps.append(index + 1 == sentence.tokens.count ? .space : .unknown)
      }
      for (index, hasSpace) in (sentence.spaceAfter ?? []).prefix(sentence.tokens.count - 1).enumerated() {
        gaps[gaps.count - sentence.tokens.count + index] = hasSpace ? .space : .none
      }
    }
  }

  private mutating func insert(_ text: String) -> Int {
    let bytes = Array(text.utf8)
    if let id = ids[bytes] { return id }
    ids[bytes] = words.count
    words.append(Word(bytes: bytes, scalars: Array(text.unicodeScalars)))
    return words.count - 1
  }

  func rules(cuttingPossessives: Bool) -> TokenizationRules {
    var patterns = TokenizationRules.Patterns()
    patterns.suffixes = clitics(atEnd: true)
    patterns.prefixes = clitics(atEnd: false)
    let clitics = Set(patterns.suffixes + patterns.prefixes)
    let ordinary = words.filter { !$0.hasApostrophe || !clitics.contains($0.text) }
    (patterns.joins, patterns.cuts) = junctions(in: ordinary)
    let cutsApostrophes = patterns.cuts.contains { $0.mark == "'" }
    if cuttingPossessives, !cutsApostrophes, !clitics.contains("'s") { patterns.suffixes.append("'s") }
    patterns.repeatedMarks = repeatedMarks
    let addresses = words.count { TokenizationRules.startsWebAddress($0.bytes) }
    patterns.keepsAddresses = addresses >= count(of: "http") + count(of: "https")
    let whole = wholeTokens(among: ordinary)
    patterns.joinsAcrossSpaces = whole.contains { $0.contains(0x20) }
    return TokenizationRules(
      patterns: patterns, wholeTokens: whole, doubleWords: doubleWords(besides: clitics))
  }

  private func count(of text: String) -> Int { ids[Array(text.utf8)].map { words[$0].count } ?? 0 }

  private func pieceCount(of bytes: [UInt8]) -> Int {
    bytes.withUnsafeBufferPointer { WordBreaks($0).words.count }
  }

  /// Short tokens with an apostrophe that are more often alone than at that end of a longer token.
  private func clitics(atEnd: Bool) -> [String] {
    let marked = words.filter(\.hasApostrophe)
    let candidates = marked.filter { word in
      let isShaped =
        atEnd
        ? word.scalars.last != "'" && (word.scalars[0] == "'" || word.text == "n't")
        : word.scalars.last == "'"
      return isShaped && word.scalars.count <= (atEnd ? 4 : 7)
        && pieceCount(of: [0x61] + word.bytes + [0x61]) == 1
    }
    return candidates.filter { clitic in
      let hosts = marked.filter {
        $0.bytes.count > clitic.bytes.count
          && (atEnd ? $0.bytes.suffix(clitic.bytes.count) : $0.bytes.prefix(clitic.bytes.count))
            .elementsEqual(clitic.bytes)
      }
      // A rare token such as "o'" is more likely a word than a clitic.
      return clitic.count > hosts.reduce(0) { $0 + $1.count } && (atEnd || clitic.count >= 5)
    }.sorted { $0.bytes.count > $1.bytes.count }.map(\.text)
  }

  /// Compares the distinct tokens that have a mark inside with the times that the mark is a token by itself.
  private func junctions(in ordinary: [Word]) -> (joins: [Junction], cuts: [Junction]) {
    var evidence: [Junction: (inside: Int, alone: Int)] = [:]
    for word in ordinary where word.scalars.count > 1 && !TokenizationRules.startsWebAddress(word.bytes) {
      let scalars = word.scalars
      for index in scalars.indices where Junction.isMark(scalars[index]) {
        let before = Junction.Side(index > 0 ? scalars[index - 1] : nil)
        let after = Junction.Side(index + 1 < scalars.count ? scalars[index + 1] : nil)
        // A mark beside another mark, as in "c++" or "a...b", says nothing of one that stands alone.
        guard before != .nothing || index == 0, after != .nothing || index + 1 == scalars.count else {
          continue
        }
        evidence[Junction(before: before, mark: scalars[index], after: after), default: (0, 0)].inside += 1
      }
    }
    for position in tokens.indices {
      guard let mark = words[tokens[position]].mark else { continue }
      for before in sides(
        across: position > 0 ? gaps[position - 1] : .space, words[tokens[max(0, position - 1)]].scalars.last)
      {
        for after in sides(
          across: gaps[position], words[tokens[min(position + 1, tokens.count - 1)]].scalars.first)
        {
          evidence[Junction(before: before, mark: mark, after: after), default: (0, 0)].alone += 1
        }
      }
    }
    let ordered = evidence.sorted {
      ($0.key.mark, $0.key.before.rawValue, $0.key.after.rawValue) < (
        $1.key.mark, $1.key.before.rawValue, $1.key.after.rawValue
      )
    }
    let cuts = ordered.filter { junction, counts in
      let sample =
        (junction.before == .digit ? "0" : "a") + junction.mark + (junction.after == .digit ? "0" : "a")
      return junction.before != .nothing && junction.after != .nothing && counts.inside == 0
        && counts.alone >= 3
        && pieceCount(of: Array(sample.utf8)) == 1
    }
    return (ordered.filter { $0.value.inside > $0.value.alone }.map(\.key), cuts.map(\.key))
  }

  /// What may have touched a mark on one side.
  private func sides(across gap: Gap, _ neighbour: Unicode.Scalar?) -> [Junction.Side] {
    let side = gap == .space ? .nothing : Junction.Side(neighbour)
    return gap == .unknown && side != .nothing ? [side, .nothing] : [side]
  }

  private var repeatedMarks: [String] {
    var balance: [Unicode.Scalar: Int] = [:]
    for word in words where word.scalars.count > 1 && Junction.isMark(word.scalars[0]) {
      if word.scalars.allSatisfy({ $0 == word.scalars[0] }) {
        balance[word.scalars[0], default: 0] += word.count
      }
    }
    for position in tokens.indices where gaps[position] != .space && tokens[position] == tokens[position + 1]
    {
      if let mark = words[tokens[position]].mark { balance[mark, default: 0] -= 1 }
    }
    return balance.filter { $0.value > 0 }.keys.sorted().map { String($0) }
  }

  /// The tokens that other rules would cut, and that are more often whole than in parts.
  private func wholeTokens(among ordinary: [Word]) -> [[UInt8]] {
    let candidates = PhraseTable.sorted(
      ordinary.filter {
        $0.bytes.count <= Self.longestWholeToken && ($0.hasApostrophe || pieceCount(of: $0.bytes) > 1)
      }.map(\.bytes))
    let table = PhraseTable(sorted: candidates)
    var timesInParts = [Int](repeating: 0, count: candidates.count)
    var scratch: [UInt8] = []
    let startsCandidate = words.map { word in
      let first = candidates.indices.partitionPoint { !candidates[$0].lexicographicallyPrecedes(word.bytes) }
      return first < candidates.count && candidates[first].starts(with: word.bytes)
    }
    for start in tokens.indices where gaps[start] != .space && startsCandidate[tokens[start]] {
      table.forEachMatch(in: &scratch) { count, text in
        guard count == 0 || gaps[start + count - 1] != .space, count < Self.longestWholeToken else {
          return false
        }
        text += words[tokens[start + count]].bytes
        return true
      } found: { id, count in
        if count > 1 { timesInParts[id] += 1 }
      }
    }
    return zip(candidates, timesInParts).filter { bytes, inParts in
      ids[bytes].map { words[$0].count } ?? 0 > inParts
    }.map(\.0)
  }

  /// Words such as "cannot" that are more often two tokens with no space between them than one.
  private func doubleWords(besides clitics: Set<String>) -> [[UInt8]: UInt8] {
    var counts: [[UInt8]: (count: Int, firstLength: Int)] = [:]
    for position in tokens.indices where gaps[position] == .none {
      let first = words[tokens[position]]
      let second = words[tokens[position + 1]]
      guard first.mark == nil, second.mark == nil,
        first.bytes.count + second.bytes.count <= Self.longestWholeToken,
        !clitics.contains(first.text), !clitics.contains(second.text),
        pieceCount(of: first.bytes + second.bytes) == 1
      else { continue }
      counts[first.bytes + second.bytes, default: (0, first.scalars.count)].count += 1
    }
    return counts.filter { $0.value.count > max(1, ids[$0.key].map { words[$0].count } ?? 0) }.mapValues {
      UInt8($0.firstLength)
    }
  }
}
