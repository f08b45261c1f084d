import Glossa

/// Converts text in any encoding to UTF-8, through the system's iconv.
final class SystemConverter {
  struct Conversion {
    /// The text, up to where the conversion ended.
    let text: [UInt8]
    /// How many bytes are left over.
    let remainingCount: Int
    /// Whether those are wrong, rather than just incomplete.
    let isStuck: Bool
  }

  private let handle: iconv_t
  private let keepsControls: Bool

  /// Creates a converter, unless the system does not know `encoding`.
  ///
  /// - Parameter keepsControls: Whether a byte that stands for nothing is read as the control character of
  ///   that number, as Windows reads the five gaps in Windows-1252.
  init?(encoding: String, keepsControls: Bool = false) {
    guard let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else { return nil }
    self.handle = handle
    self.keepsControls = keepsControls
  }

  deinit { iconv_close(handle) }

  /// Converts as much of `bytes` as it can.
  func convert(_ bytes: ArraySlice<UInt8>) -> Conversion {
    var inputLeft = bytes.count
    var isStuck = false
    let capacity = 4 * bytes.count + 16
    let text = bytes.withUnsafeBufferPointer { input in
      [UInt8](unsafeUninitializedCapacity: capacity) { output, count in
        while inputLeft > 0 {
          var source = Self.characters(in: input, from: input.count - inputLeft)
          var target = Self.characters(in: Bytes(output), from: count)
          var outputLeft = capacity - count
          isStuck = iconv(handle, &source, &inputLeft, &target, &outputLeft) == -1 && errno == EILSEQ
          count = capacity - outputLeft
          guard isStuck, keepsControls else { return }
          let control = Unicode.Scalar(input[input.count - inputLeft])
          count = output[count...].initialize(fromContentsOf: control.utf8)
          inputLeft -= 1
          isStuck = false
        }
      }
    }
    return Conversion(text: text, remainingCount: inputLeft, isStuck: isStuck)
  }

  /// A place in `bytes` as iconv takes it. It does not write to its input.
  private static func characters(in bytes: Bytes, from offset: Int) -> UnsafeMutablePointer<CChar>? {
    UnsafeMutableRawPointer(mutating: bytes.baseAddress)?.advanced(by: offset)
      .assumingMemoryBound(to: CChar.self)
  }
}
