import Glossa

/// A confusion matrix whose cells lead to their examples. Only cells that occur are drawn.
struct HeatMap {
  private typealias Cell = ConfusionMatrix.Cell

  /// Past this many labels, the most confused come first and cells shrink.
  private static let roomyLimit = 20
  private static let labelLimit = 200

  private let scorecard: Scorecard
  private let axis: [String?]
  private let labelCount: Int
  /// The cells on the map: the mistakes, largest first, then the right answers.
  private let cells: [(cell: Cell, count: Int)]

  init(_ scorecard: Scorecard) {
    self.scorecard = scorecard
    let (mistakes, all) = (scorecard.confusion.mistakes, scorecard.confusion.axis)
    // Taking labels as the largest confusions name them gathers those cells in the first corner.
    let confused =
      all.count > Self.roomyLimit ? mistakes.flatMap { [$0.cell.actual, $0.cell.predicted] } : []
    var seen: Set<String?> = []
    axis = Array((confused + all).filter { seen.insert($0).inserted }.prefix(Self.labelLimit))
    labelCount = all.count
    let shown = Set(axis)
    cells = (mistakes + scorecard.confusion.cells.filter(\.cell.isCorrect))
      .filter { shown.contains($0.cell.actual) && shown.contains($0.cell.predicted) }
  }

  var introduction: String {
    let noun = scorecard.subject.noun
    var text = "Rows are true \(noun)s, and columns predicted ones. Select a cell to read its examples."
    if axis.contains(nil) { text += " \(Cell.noLabel) stands for a missed or a spurious answer." }
    if axis.count > Self.roomyLimit { text += " The most confused \(noun)s come first." }
    if labelCount > axis.count { text += " The map shows \(axis.count) of \(labelCount.grouped)." }
    return text
  }

  var html: HTML {
    let names: [HTML] = axis.map { $0 ?? Cell.noLabel }.map { "<span title=\"\($0)\">\($0)</span>" }
    let size = axis.count <= 8 ? "large" : axis.count <= Self.roomyLimit ? "medium" : "small"
    let zoom: HTML? =
      axis.count > 30 ? "<label><input type=\"checkbox\" id=\"overview\"> Show the whole map</label>" : nil
    let choices: [HTML] = cells.enumerated().prefix(100).map {
      "<option value=\"\($0)\">\(name(of: $1.cell)) (\($1.count.grouped))</option>"
    }
    return """
      <div class="explorer"><div class="card">
      <p class="legend"><span class="first">Right</span><span class="second">Wrong</span>\(zoom)</p>
      <div class="map \(size)" style="--count:\(axis.count)"><div class="corner">Predicted →<br>True ↓</div>
      <div class="columns">\(each: names)</div><div class="rows">\(each: names)</div>
      <div class="cells">\(each: buttons)</div></div></div>
      <aside class="card"><select aria-label="Cell of the map">\(each: choices)</select>
      <div id="examples" aria-live="polite"></div></aside></div>
      \(each: cells.indices.map(examples))
      """
  }

  private func name(of cell: Cell) -> String { "\(cell.actualName) → \(cell.predictedName)" }

  /// Right answers are shaded by their label's recall, and wrong ones by their count. Full strength lies
  /// between the largest confusion and the largest cell, so that a few slips do not outshine the diagonal.
  private var buttons: [HTML] {
    let positions = Dictionary(uniqueKeysWithValues: zip(axis, axis.indices))
    let scores = scorecard.confusion.scoresByLabel
    let full = (Double(cells.first?.count ?? 1) * Double(cells.map(\.count).max() ?? 1)).squareRoot()
    return cells.enumerated().map { index, entry in
      let (cell, count) = entry
      let support = cell.actual.flatMap { scores[$0]?.support } ?? 0
      let strength = cell.isCorrect ? count.share(of: support) : (Double(count) / full).squareRoot()
      let title = "\(name(of: cell)): \(count.grouped)"
      return """
        <button class="\(cell.isCorrect ? "right" : "wrong")" value="\(index)" title="\(title)" \
        tabindex="-1" style="--row:\(positions[cell.actual] ?? 0);--column:\(positions[cell.predicted] ?? 0);\
        --strength:\(strength, places: 2)">\(abbreviated(count))</button>

        """
    }
  }

  /// `count` in as many characters as a cell holds.
  private func abbreviated(_ count: Int) -> String {
    if count < (axis.count <= 8 ? 1_000_000 : axis.count <= Self.roomyLimit ? 10_000 : 1000) {
      return axis.count <= 8 ? count.grouped : String(count)
    }
    return count < 1_000_000 ? "\(count / 1000)k" : "\(count / 1_000_000)M"
  }

  private func examples(at index: Int) -> HTML {
    let (cell, count) = cells[index]
    let examples = scorecard.examples.byCell[cell] ?? []
    let shown = examples.count < count ? ", of which the report keeps \(examples.count)" : ""
    return """
      <template id="cell-\(index)"><p class="note">\(count.counted("case"))\(shown).</p>\
      \(each: examples.map { ExampleView($0, focus: cell).inBrief })</template>

      """
  }
}
