import Glossa

/// Converts a legacy encoding, such as Shift JIS or Windows-1251, to UTF-8 through the system's iconv.
final class SystemConverter {
  private let handle: iconv_t

  /// Creates a converter, unless the system does not know `encoding`.
  init?(encoding: String) {
    guard let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else { return nil }
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  /// Converts as much of `bytes` as it can, and leaves the rest there.
  ///
  /// - Returns: The text, and whether what is left is wrong rather than just incomplete.
  func convert(_ bytes: inout [UInt8]) -> (text: [UInt8], isStuck: Bool) {
    var inputLeft = bytes.count
    var isStuck = false
    let capacity = 4 * bytes.count + 16
    let text = bytes.withUnsafeMutableBytes { input in
      [UInt8](unsafeUninitializedCapacity: capacity) { output, count in
        var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
        var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var outputLeft = capacity
        isStuck = iconv(handle, &source, &inputLeft, &target, &outputLeft) == -1 && errno == EILSEQ
        count = capacity - outputLeft
      }
    }
    bytes = Array(bytes.suffix(inputLeft))
    return (text, isStuck)
  }
}
