import Glossa

extension JSONScanner {
  /// The error that stopped this scanner, with the cause spelled out where it is a common slip.
  func explaining(_ error: any Error) -> GlossaError {
    var error = error as? GlossaError ?? GlossaError("broken JSON", file: file, line: line)
    let rest = bytes[min(position, bytes.count)...]
    let previous = bytes[..<rest.startIndex].last { !$0.isBlank }
    func isNext(_ starts: String...) -> Bool { starts.contains { rest.starts(with: $0.utf8) } }
    if previous == UInt8(ascii: ",") && isNext("]", "}")
      || rest.first == UInt8(ascii: ",") && rest.dropFirst().allSatisfy(\.isBlank)
    {
      (error.problem, error.remedy) = (
        "broken JSON: a comma follows the last item", "Remove the trailing comma."
      )
    } else if isNext("//", "/*", "#") {
      (error.problem, error.remedy) = ("broken JSON: it has a comment", "Remove the comment.")
    } else if isNext("'", "“", "None", "True", "False", "NaN") {
      error.remedy = "JSON takes straight double quotes, and null, true and false."
    }
    return error
  }
}
