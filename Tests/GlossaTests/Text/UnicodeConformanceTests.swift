import Testing

@testable import Glossa

private let database = "/usr/share/unicode/"

/// The conformance files of Debian's `unicode-data`, where it is installed and has the tables' version.
private func cases(in name: String) -> [Substring] {
  guard let data = try? Data(contentsOf: URL(filePath: database + name)) else { return [] }
  let lines = String(decoding: data, as: UTF8.self).split(separator: "\n")
  guard lines.first?.hasSuffix("-15.0.0.txt") == true else { return [] }
  return lines.map { $0.prefix { $0 != "#" } }.filter { !$0.isEmpty }
}

@Suite(.enabled(if: !cases(in: "auxiliary/WordBreakTest.txt").isEmpty))
struct UnicodeConformanceTests {
  /// The lines whose marked boundaries differ from those that `boundary` finds.
  private func failures(in file: String, boundary: @escaping (UnsafeBufferPointer<UInt8>, Int) -> Int)
    -> [Substring]
  {
    cases(in: file).filter { line in
      var (bytes, expected): ([UInt8], [Int]) = ([], [])
      for item in line.split(whereSeparator: \.isWhitespace) {
        if item == "÷" { expected.append(bytes.count) }
        if let scalar = UInt32(item, radix: 16).flatMap(Unicode.Scalar.init) { bytes += String(scalar).utf8 }
      }
      return bytes.withUnsafeBufferPointer { text in
        Array(sequence(first: 0) { $0 < text.count ? boundary(text, $0) : nil }) != expected
      }
    }
  }

  @Test func wordBoundaries() {
    let failed = failures(in: "auxiliary/WordBreakTest.txt") {
      WordBreaks($0, tailored: false).boundary(after: $1)
    }
    #expect(failed.isEmpty)
  }

  @Test func sentenceBoundaries() {
    let failed = failures(in: "auxiliary/SentenceBreakTest.txt") {
      SentenceBreaks($0, tailored: false).boundary(after: $1)
    }
    #expect(failed.isEmpty)
  }
}
