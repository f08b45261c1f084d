/// The numbers that ordered labels stand for, such as 1 to 5 stars, or the bins of a column of numbers.
package struct LabelScale: Codable, Sendable, Equatable {
  /// The labels, from the lowest to the highest.
  package let labels: [String]
  /// Each label's number. A bin's is the mean of the training numbers in it.
  package let values: [Double]
  /// For bins, the number from which each but the first takes over.
  package let edges: [Double]?

  package init(labels: [String], values: [Double], edges: [Double]? = nil) {
    self.labels = labels
    self.values = values
    self.edges = edges
  }

  /// Whether this can be the scale of a model with these labels.
  func fits(_ modelLabels: [String]) -> Bool {
    labels == modelLabels && values.count == labels.count
      && (edges?.count ?? labels.count - 1) == labels.count - 1
  }

  /// The number that a label in some data stands for.
  package func value(of label: String) -> Double? {
    labels.firstIndex(of: label).map { values[$0] } ?? Self.number(in: label)
  }

  /// The scale's own label for one in some data: that of its bin, or of the same number. Else it is left as it is.
  package func label(for given: String) -> String {
    guard !labels.contains(given), let number = Self.number(in: given) else { return given }
    guard let edges else { return values.firstIndex(of: number).map { labels[$0] } ?? given }
    return labels[edges.indices.partitionPoint { edges[$0] > number }]
  }

  /// The mean of the labels' numbers under these probabilities.
  func expectedValue(under distribution: [Float]) -> Double {
    zip(values, distribution).reduce(0) { $0 + $1.0 * Double($1.1) }
  }

  /// The first number in a label such as "4", "-0,5", "4.0 out of 5 stars" or "$1,200", or its count of stars.
  package static func number(in label: String) -> Double? {
    if let number = Double(label) { return number.magnitude < 1e100 ? number : nil }
    func isDigit(_ character: Character) -> Bool { character.isASCII && character.isNumber }
    guard let start = label.firstIndex(where: isDigit) else {
      let stars = label.unicodeScalars.count { $0 == "★" || $0 == "⭐" || $0 == "*" }
      return stars > 0 || label.contains("☆") ? Double(stars) : nil
    }
    var digits = label[start...].prefix { isDigit($0) || $0 == "." || $0 == "," }
    while let last = digits.last, !isDigit(last) { digits.removeLast() }
    // The last mark is the decimal one, unless it is repeated or is a lone comma before three digits.
    let marks = digits.filter { !isDigit($0) }
    let fraction = digits.reversed().prefix(while: isDigit).count
    let groupsThousands =
      marks.count > 1 ? marks.first == marks.last : marks == "," && fraction == 3 && digits.first != "0"
    let exponent = marks.isEmpty || groupsThousands ? 0 : -fraction
    guard let number = Double("\(digits.filter(isDigit))e\(exponent)"), number < 1e100 else { return nil }
    // In "star-3" the hyphen joins, and is no sign.
    let before = label[..<start]
    let isNegative = before.contains { $0 == "-" || $0 == "−" } && !before.contains(where: \.isLetter)
    return isNegative ? -number : number
  }
}
