import Glossa

/// How well one delimiter explains the first rows of a file.
struct DelimiterEvidence {
  let delimiter: UInt8
  /// How many cells of the likeliest header are known names. A header has two cells or more.
  let headerNameCount: Int
  /// The share of rows that the delimiter parts.
  let partedShare: Double
  /// The share of rows that have the usual number of cells.
  let regularShare: Double
  /// How much the first or the last cell recurs, as a label would: from 0 for never to nearly 1.
  let recurrence: Double
  let rowCount: Int

  init(_ delimiter: UInt8, in source: TextSource, options: ReadingOptions) {
    let quote = options.quoting?.byte ?? .doubleQuote
    let scanner = TableScanner(
      source, dialect: TableDialect(delimiter: delimiter, quote: quote), rowLimit: 200)
    var rows = source.buffer.withUnsafeBufferPointer { bytes in
      scanner.rows.map { TableRow(cells: scanner.texts(of: $0, in: bytes), line: $0.line) }.filter {
        !$0.isBlank
      }
    }
    let header = TableHeader.namedRow(in: rows, options: options).flatMap {
      rows[$0.index].cells.count > 1 ? $0 : nil
    }
    rows.removeFirst(header?.index ?? min(rows.prefix { $0.cells.count < 2 }.count, rows.count / 2, 5))
    let parted = rows.filter { $0.cells.count > 1 }
    let width = parted.map(\.cells.count).mode
    self.delimiter = delimiter
    headerNameCount = header?.nameCount ?? 0
    rowCount = rows.count
    partedShare = rows.share { $0.cells.count > 1 }
    regularShare = rows.share { $0.cells.count == width }
    let ends = [parted.map { $0.cells.first { !$0.isBlank } }, parted.map { $0.cells.last { !$0.isBlank } }]
    recurrence =
      parted.isEmpty
      ? 0
      : ends.map { 1 - Double(Set($0.map { Array(($0 ?? "").utf8) }).count) / Double(parted.count) }.max()
        ?? 0
  }

  var score: Double {
    2 * Double(headerNameCount) * min(1, partedShare + 0.25) + partedShare + regularShare / 2 + recurrence
      * partedShare
  }

  /// Whether the rows are a table rather than sentences that happen to hold the delimiter.
  ///
  /// - Parameter isExpected: Whether the file's name, or the need for labels, speaks for a table.
  func showsTable(isExpected: Bool) -> Bool {
    if isExpected {
      return headerNameCount > 0 || partedShare >= 0.7 && (regularShare >= 0.8 || recurrence >= 0.3)
    }
    if headerNameCount > 1 || headerNameCount > 0 && regularShare >= 0.9 && rowCount > 1 { return true }
    return delimiter == .tab
      ? regularShare >= 0.95 && rowCount > 1 : partedShare == 1 && recurrence >= 0.5 && rowCount >= 20
  }

  /// The evidence for the likeliest delimiter. Of equals, that is the one that sentences hold least often.
  static func best(in source: TextSource, options: ReadingOptions) -> DelimiterEvidence {
    let all = "\t;|,".utf8.map { DelimiterEvidence($0, in: source, options: options) }
    return all.dropFirst().reduce(all[0]) { $1.score > $0.score ? $1 : $0 }
  }
}

extension TableDialect {
  /// Detects the dialect, and reads past Excel's `sep=;` line if there is one.
  init(detectingIn source: TextSource, options: ReadingOptions) throws {
    let announced = Self.readSeparatorLine(of: source)
    if let given = options.delimiter {
      guard let byte = given.asciiValue, !byte.isLineEnd, byte != .doubleQuote, byte != .space else {
        throw GlossaError(
          "\(String(given).quoted()) cannot part a table's cells",
          remedy: "Give \(setting: "delimiter") one ASCII mark, or tab.",
          kind: .option)
      }
      self.init(delimiter: byte)
    } else if let byte = announced ?? (options.format == .tsv ? .tab : nil) {
      self.init(delimiter: byte)
    } else {
      let evidence = DelimiterEvidence.best(in: source, options: options)
      self.init(delimiter: evidence.showsTable(isExpected: true) ? evidence.delimiter : Self.nothing)
    }
    quote = options.quoting?.byte ?? quote
    let usual = TableScanner(source, dialect: self)
    // The later half of the rows is past any title.
    let later = usual.rows.dropFirst(usual.rows.count / 2).prefix(200).flatMap {
      usual.cells[$0.cells].dropFirst()
    }.filter {
      !$0.range.isEmpty && ($0.isPadded || !$0.isQuoted)
    }
    isPadded = later.share(where: \.isPadded) >= 0.9
    if options.quoting == nil { detectQuoting(in: source, usual: usual) }
  }

  private static func readSeparatorLine(of source: TextSource) -> UInt8? {
    let (lines, end) = source.peekLines(limit: 1)
    guard let line = lines.first.map({ source.buffer[$0.range] }), line.count == 5,
      line.text.lowercased().hasPrefix("sep="),
      let byte = line.last, byte != .space, byte != .doubleQuote
    else { return nil }
    source.advance(to: end, line: source.line + 1)
    return byte
  }

  mutating func detectQuoting(in source: TextSource, usual: TableScanner) {
    func scan(quote: UInt8, usesBackslash: Bool = false) -> TableScanner {
      TableScanner(
        source, dialect: TableDialect(delimiter: delimiter, quote: quote, usesBackslash: usesBackslash))
    }
    let quotedCount = usual.cells.count(where: \.isQuoted)
    let single = scan(quote: .singleQuote)
    let singleCount = single.cells.count(where: \.isQuoted)
    // The items of a Python list inside double quotes look like cells in single quotes.
    let isSound = quotedCount > 0 && usual.malformedCount == 0 && usual.regularity >= single.regularity
    if !isSound, singleCount > quotedCount,
      single.regularity > usual.regularity || 2 * singleCount >= single.rows.count
    {
      quote = .singleQuote
      usesBackslash = scan(quote: quote, usesBackslash: true).malformedCount < single.malformedCount
    } else if usual.malformedCount > 0,
      scan(quote: quote, usesBackslash: true).malformedCount < usual.malformedCount
    {
      usesBackslash = true
    } else {
      // Where every line is a whole row without them, quotes protect nothing. One stray quote in a file of
      // commas is more likely damage than style, though.
      let isOdd = 2 * usual.malformedCount >= max(quotedCount, delimiter == .tab ? 1 : 4)
      let joinsLines = delimiter == .tab && usual.rows.contains { $0.lineCount > 1 }
      if isOdd || joinsLines, scan(quote: Self.nothing).regularity == 1 { quote = Self.nothing }
    }
  }

  /// Particulars for the summary.
  var details: [String] {
    let names: [UInt8: String] = [
      .tab: "", UInt8(ascii: ","): "", UInt8(ascii: ";"): "semicolons", UInt8(ascii: "|"): "bars",
      Self.nothing: "one column",
    ]
    let quotes = quote == .singleQuote ? "single quotes" : quote == Self.nothing ? "no quoting" : ""
    return [names[delimiter] ?? "parted by \([delimiter].text)", quotes].filter { !$0.isEmpty }
  }
}

extension TableScanner {
  /// The share of rows, empty lines aside, that have the usual number of cells.
  fileprivate var regularity: Double {
    let widths = rows.filter { $0.cells.count != 1 || !cells[$0.cells.lowerBound].range.isEmpty }.map(
      \.cells.count)
    let usual = widths.mode
    return widths.share { $0 == usual }
  }
}

extension ReadingOptions.Quoting {
  fileprivate var byte: UInt8 {
    switch self {
    case .double: .doubleQuote
    case .single: .singleQuote
    case .none: TableDialect.nothing
    }
  }
}
