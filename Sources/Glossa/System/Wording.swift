// Numbers and lists as messages write them, the same in every locale.

extension Int {
  /// "12,345".
  package var grouped: String {
    let digits = Array(String(magnitude))
    let groups = digits.indices.map { ($0 > 0 && (digits.count - $0) % 3 == 0 ? "," : "") + [digits[$0]] }
    return (self < 0 ? "-" : "") + groups.joined()
  }

  /// "1 label", "12,345 labels".
  package func counted(_ noun: String, plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
  }

  /// This many bytes, as "340 kB" or "1.2 MB".
  package var asFileSize: String {
    switch self {
    case ..<1000: counted("byte")
    case ..<999_500: "\((Double(self) / 1e3).fixed(0)) kB"
    case ..<999_950_000: "\((Double(self) / 1e6).fixed(1)) MB"
    default: "\((Double(self) / 1e9).fixed(1)) GB"
    }
  }
}

extension Double {
  /// This number with exactly `places` digits after the point.
  package func fixed(_ places: Int) -> String {
    let scaled = (magnitude * pow(10, Double(places))).rounded()
    guard scaled < 1e18 else { return description }
    var digits = String(Int64(scaled))
    digits = String(repeating: "0", count: Swift.max(0, places + 1 - digits.count)) + digits
    if places > 0 { digits.insert(".", at: digits.index(digits.endIndex, offsetBy: -places)) }
    return (self < 0 && scaled > 0 ? "-" : "") + digits
  }

  /// A rate from 0 to 1, as "91.5%".
  package var asPercentage: String { (self * 100).fixed(1) + "%" }
}

extension StringProtocol {
  /// The start of this text, in quotes, on one line.
  package func quoted(limit: Int = 60) -> String {
    let start = prefix(limit + 1)
    let shown = String(start.prefix(limit).map { $0.isNewline ? " " : $0 })
    return "\"" + shown + (start.count > limit ? "…" : "") + "\""
  }
}

extension Collection<String> {
  /// "a, b and c", or "a, b and 7 more" past `limit`.
  package func listed(conjunction: String = "and", limit: Int = 12) -> String {
    let shown = Array(prefix(limit)) + (count > limit ? ["\((count - limit).grouped) more"] : [])
    guard let last = shown.last, shown.count > 1 else { return shown.first ?? "" }
    return shown.dropLast().joined(separator: ", ") + " \(conjunction) " + last
  }

  /// The element that `word` is most likely a slip for, if any is near it.
  package func nearest(to word: String) -> String? {
    let typed = Array(word.lowercased().unicodeScalars.prefix(100))
    let distances = map { ($0, editDistance(typed, Array($0.lowercased().unicodeScalars.prefix(100)))) }
    if let best = distances.min(by: { $0.1 < $1.1 }), best.1 <= Swift.max(1, typed.count / 3) {
      return best.0
    }
    return typed.count > 3 ? first { $0.hasPrefix(word) || word.hasPrefix($0) } : nil
  }
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
private func editDistance(_ a: [Unicode.Scalar], _ b: [Unicode.Scalar]) -> Int {
  var costs = (0...a.count).map { i in (0...b.count).map { j in i + j } }
  for i in a.indices {
    for j in b.indices {
      var cost = min(costs[i][j] + (a[i] == b[j] ? 0 : 1), costs[i][j + 1] + 1, costs[i + 1][j] + 1)
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { cost = min(cost, costs[i - 1][j - 1] + 1) }
      costs[i + 1][j + 1] = cost
    }
  }
  return costs[a.count][b.count]
}

extension String {
  /// This noun after "a" or "an".
  package var withArticle: String { (first.map("aeiou".contains) == true ? "an " : "a ") + self }
}
