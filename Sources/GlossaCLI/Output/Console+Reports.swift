import Glossa
import GlossaEvaluation

extension Console {
  /// Prints a written summary, with its headings in bold.
  func print(_ passages: [Passage]) {
    for line in passages.lines(width: width) {
      print(StyledText(line.text, styles: line.isHeading ? [.bold] : []))
    }
  }

  func write(_ report: Report, to path: String) throws {
    try report.write(to: URL(filePath: path))
    note("Wrote \(path)")
  }
}
