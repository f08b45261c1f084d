/// Rewrites `NaN` and `Infinity`, which JSON lacks, in a stream of it. pandas writes a missing number as NaN.
package struct NonFiniteNumbers {
  private var isInString = false
  private var isEscaped = false
  private var isInConstant = false

  package init() {}

  /// Appends the next `bytes` of the stream to `block`.
  package mutating func copy(_ bytes: ArraySlice<UInt8>, to block: inout [UInt8]) {
    for byte in bytes {
      if isInString {
        isInString = isEscaped || byte != UInt8(ascii: "\"")
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      } else if isInConstant, !",]} \n".utf8.contains(byte) {
        continue
      } else {
        isInString = byte == UInt8(ascii: "\"")
        isInConstant = byte == UInt8(ascii: "N") || byte == UInt8(ascii: "I")
      }
      if isInConstant {
        block += (byte == UInt8(ascii: "N") ? "null" : "1e999").utf8
      } else {
        block.append(byte)
      }
    }
  }
}
