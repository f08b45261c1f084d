/// Labels that a mark has joined in one cell, such as `build#noise`.
enum JoinedLabels {
  /// The labels between the marks. A mark that may end a name, as in `C#` and `C++`, parts only two names.
  static func pieces(of cell: String, partedBy mark: Character) -> [String] {
    var pieces: [String] = []
    for piece in cell.split(separator: mark, omittingEmptySubsequences: false) {
      if piece.isEmpty, mark == "#" || mark == "+", !pieces.isEmpty {
        pieces[pieces.count - 1].append(mark)
      } else if case let name = String(piece).trimmed, !name.isEmpty {
        pieces.append(name)
      }
    }
    return pieces
  }

  /// Whether `mark` joins labels that stand by themselves, rather than the parts of one name.
  ///
  /// In `Billing|Refund` and `Arts, Crafts`, each part keeps to its place. A label of its own comes alone, or
  /// both first and later.
  static func joins(_ mark: Character, in cells: [String]) -> Bool {
    let lists = cells.map { pieces(of: $0, partedBy: mark) }
    let joined = lists.filter { $0.count > 1 }
    let later = Set(joined.flatMap { $0.dropFirst() })
    guard later.count > 1, 20 * joined.count >= lists.count else { return false }
    let free = later.intersection(joined.map { $0[0] }).union(lists.filter { $0.count == 1 }.joined())
    return Array(joined.joined()).share(where: free.contains) >= 0.8
  }

  static func joins(_ mark: Character, known: Set<String>, in cells: [String]) -> Bool {
    !known.contains { pieces(of: $0, partedBy: mark).count > 1 }
      && cells.contains { cell in
        let labels = pieces(of: cell, partedBy: mark)
        return labels.count > 1 && labels.allSatisfy(known.contains)
      }
  }
}
