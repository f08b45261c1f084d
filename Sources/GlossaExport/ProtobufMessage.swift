/// A Protocol Buffers message in wire format, built field by field.
///
/// Each field is a varint of its number and wire type, then its value.
struct ProtobufMessage {
  private(set) var bytes: [UInt8] = []

  init(_ build: (inout ProtobufMessage) -> Void = { _ in }) { build(&self) }

  /// Adds an integer that is not negative, a Boolean or an enumeration's case.
  mutating func add(_ field: Int, _ value: Int) {
    append(varint: field << 3)
    append(varint: value)
  }

  mutating func add(_ field: Int, float value: Float) {
    append(varint: field << 3 | 5)
    withUnsafeBytes(of: value.bitPattern.littleEndian) { bytes += $0 }
  }

  mutating func add(_ field: Int, _ text: String) { add(field, delimited: text.utf8) }

  mutating func add(_ field: Int, _ message: ProtobufMessage) { add(field, delimited: message.bytes) }

  mutating func add(_ field: Int, _ build: (inout ProtobufMessage) -> Void) { add(field, Self(build)) }

  /// Adds a packed `repeated float`. Every system that Swift builds Glossa for is little-endian.
  mutating func add(_ field: Int, packing values: [Float]) {
    values.withUnsafeBytes { add(field, delimited: $0) }
  }

  /// Adds a packed `repeated int64` of numbers that are not negative.
  mutating func add(_ field: Int, packing values: [Int]) {
    add(field) { packed in
      for value in values { packed.append(varint: value) }
    }
  }

  private mutating func add(_ field: Int, delimited contents: some Collection<UInt8>) {
    append(varint: field << 3 | 2)
    append(varint: contents.count)
    bytes.append(contentsOf: contents)
  }

  private mutating func append(varint value: Int) {
    var rest = UInt(value)
    while rest >= 0x80 {
      bytes.append(UInt8(rest & 0x7F) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }
}
