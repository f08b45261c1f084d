import GlossaWorkflows

/// `glossa_result`.
final class ResultHandle: Handle {
  static let name = "result"

  private struct Lookups {
    /// The object that was last looked into, since callers ask for several of its members in a row.
    var parsed: (index: Int, json: JSONValue)?
    /// The strings that were handed out, which must last.
    var strings: [[UInt8]: CString] = [:]
  }

  let summary: CString
  /// All the lines, with a null character in place of each line feed.
  private let lines: CString
  private let starts: [Int]
  private let lookups = Locked(Lookups())

  init(_ output: consuming JSONOutput) {
    var starts: [Int] = []
    output.lines.withUnsafeMutableBytes { bytes in
      guard let base = bytes.baseAddress else { return }
      var start = 0
      while start < bytes.count, let end = memchr(base + start, 0x0A, bytes.count - start) {
        end.storeBytes(of: 0, as: UInt8.self)
        starts.append(start)
        start = end - base + 1
      }
    }
    self.starts = starts
    lines = CString(output.lines)
    summary = CString(output.summary)
  }

  var count: Int { starts.count }

  func line(_ index: Int) -> UnsafePointer<CChar>? {
    starts.indices.contains(index) ? lines.pointer + starts[index] : nil
  }

  func value(_ index: Int, at path: UnsafePointer<CChar>?) -> JSONValue? {
    guard let line = line(index), let path else { return nil }
    let json = lookups.withLock { lookups in
      if lookups.parsed?.index != index {
        let bytes = UnsafeRawBufferPointer(start: line, count: strlen(line))
        lookups.parsed = (try? JSONValue(parsing: bytes)).map { (index, $0) }
      }
      return lookups.parsed?.json
    }
    return json?.value(at: String(cString: path))
  }

  func lasting(_ text: String) -> UnsafePointer<CChar> {
    let bytes = Array(text.utf8)
    return lookups.withLock { lookups in
      let string = lookups.strings[bytes] ?? CString(bytes)
      lookups.strings[bytes] = string
      return string.pointer
    }
  }
}

extension JSONValue {
  /// What keys and positions with slashes between lead to. The last key may have slashes, as a label may.
  fileprivate func value(at path: String) -> JSONValue? {
    if let member = self[path] { return member }
    let steps = path.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    var next = self[steps[0]]
    if let array, let position = Int(steps[0]), array.indices.contains(position) { next = array[position] }
    return steps.count == 1 ? next : next?.value(at: steps[1])
  }
}

@_cdecl("glossa_result_count")
package func resultCount(_ result: UnsafeRawPointer?) -> Int { ResultHandle.at(result)?.count ?? 0 }

@_cdecl("glossa_result_json")
package func resultJSON(_ result: UnsafeRawPointer?, _ index: Int) -> UnsafePointer<CChar>? {
  ResultHandle.at(result)?.line(index)
}

@_cdecl("glossa_result_string")
package func resultString(_ result: UnsafeRawPointer?, _ index: Int, _ path: UnsafePointer<CChar>?)
  -> UnsafePointer<CChar>?
{
  guard let result = ResultHandle.at(result) else { return nil }
  return result.value(index, at: path)?.string.map(result.lasting)
}

@_cdecl("glossa_result_number")
package func resultNumber(_ result: UnsafeRawPointer?, _ index: Int, _ path: UnsafePointer<CChar>?) -> Double
{
  let value = ResultHandle.at(result)?.value(index, at: path)
  return value?.double ?? value?.boolean.map { $0 ? 1 : 0 } ?? value?.array.map { Double($0.count) } ?? .nan
}

@_cdecl("glossa_result_summary")
package func resultSummary(_ result: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  ResultHandle.at(result)?.summary.pointer
}

@_cdecl("glossa_result_free")
package func freeResult(_ result: UnsafeRawPointer?) { ResultHandle.free(result) }
