import Glossa

/// Draws lines, dots and bars on two axes, as inline SVG.
struct Chart {
  struct Axis {
    let title: String
    let range: ClosedRange<Double>
    let ticks: [(value: Double, name: String)]

    static func probabilities(_ title: String) -> Axis {
      Axis(title: title, range: 0...1, ticks: (0...5).map { $0.share(of: 5) }.map { ($0, $0.fixed(1)) })
    }

    /// Rates up to 100%, from a round number at or below `lowest`.
    static func percentages(_ title: String, from lowest: Double = 0) -> Axis {
      let step = [1, 2, 5, 10].first { 100 - 5 * $0 <= Int(100 * lowest) } ?? 20
      let percents = stride(from: 100 - 5 * step, through: 100, by: step)
      return Axis(
        title: title, range: (100 - 5 * step).share(of: 100)...1,
        ticks: percents.map { ($0.share(of: 100), "\($0)%") })
    }

    /// Evenly spaced names at 0, 1, 2 and so on.
    static func steps(_ title: String, names: [String]) -> Axis {
      Axis(
        title: title, range: -0.5...max(0.5, Double(names.count) - 0.5),
        ticks: names.enumerated().map { (Double($0), $1) })
    }

    fileprivate func fraction(_ value: Double) -> Double {
      (value - range.lowerBound) / (range.upperBound - range.lowerBound)
    }
  }

  let x: Axis
  let y: Axis

  /// The plot's edges within a picture of 480 by 290.
  private let plot = (left: 56.0, right: 468.0, top: 10.0, bottom: 246.0)

  /// The picture, with `marks` drawn in order over the grid.
  func html(_ marks: [HTML]) -> HTML {
    let rows: [HTML] = y.ticks.map {
      """
      <path class="grid" d="M\(plot.left) \(down($0.value))H\(plot.right)"/>\
      <text x="\(plot.left - 8)" y="\(down($0.value) + 4)" text-anchor="end">\($0.name)</text>
      """
    }
    let columns: [HTML] = x.ticks.map {
      "<text x=\"\(across($0.value))\" y=\"\(plot.bottom + 18)\">\($0.name)</text>"
    }
    return """
      <svg viewBox="0 0 480 290" role="img" aria-label="\(y.title) against \(x.title)" text-anchor="middle">
      \(each: rows + columns)
      <text x="\((plot.left + plot.right) / 2)" y="285">\(x.title)</text>
      <text transform="translate(11 \((plot.top + plot.bottom) / 2)) rotate(-90)">\(y.title)</text>
      \(each: marks)</svg>
      """
  }

  func line(_ points: [(x: Double, y: Double)], style: String) -> HTML {
    "<polyline class=\"\(style)\" points=\"\(each: points.map { "\(across($0.x)),\(down($0.y)) " })\"/>"
  }

  /// A dot with a whisker for its interval.
  func dot(at position: Double, _ estimate: Estimate, title: String) -> HTML {
    let whisker: HTML? = estimate.interval.map {
      "<path class=\"whisker\" d=\"M\(across(position)) \(down($0.lowerBound))V\(down($0.upperBound))\"/>"
    }
    return """
      \(whisker)<circle cx="\(across(position))" cy="\(down(estimate.value))" r="4.5">\
      <title>\(title)</title></circle>
      """
  }

  func bar(from start: Double, width: Double, height: Double) -> HTML {
    """
    <rect x="\(across(start) + 1)" y="\(down(height))" width="\(across(width) - across(0) - 2)" \
    height="\(down(0) - down(height))"/>
    """
  }

  private func across(_ value: Double) -> Double { plot.left + x.fraction(value) * (plot.right - plot.left) }
  private func down(_ value: Double) -> Double { plot.bottom - y.fraction(value) * (plot.bottom - plot.top) }
}
