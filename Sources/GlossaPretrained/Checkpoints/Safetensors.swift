import Glossa

/// A safetensors file: the length of a JSON header, the header, and the tensors that it lists.
struct Safetensors {
  private let path: String
  private let entries: [String: JSONValue]
  private let data: StoredArray<UInt8>

  init(path: String) throws {
    self.path = path
    let bytes = try MappedFile.bytes(at: path)
    if bytes.starts(with: "version https://git-lfs".utf8) {
      throw GlossaError(
        "this is Git LFS's pointer to the weights, not the weights",
        remedy: "Run `git lfs pull` in its folder.", file: path, kind: .model)
    }
    let headerSize = bytes.prefix(8).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard bytes.count >= 8, headerSize <= bytes.count - 8,
      let header = try? JSONValue(parsing: bytes.part(8..<8 + Int(headerSize))).members
    else { throw GlossaError.damagedDownload("it does not start with a safetensors header", file: path) }
    entries = Dictionary(header.map { ($0.key, $0.value) }) { first, _ in first }
    data = bytes.part(8 + Int(headerSize)..<bytes.count)
  }

  func contains(_ name: String) -> Bool { entries[name] != nil }

  /// The values of a tensor, which must have the given shape. A nil in `shape` stands for any length.
  func values(of name: String, shape expected: [Int?]) throws -> [Float] {
    guard let entry = entries[name] else { throw damaged("it has no tensor \(name)") }
    let shape = entry["shape"]?.array?.map { $0.integer ?? 0 } ?? []
    guard shape.count == expected.count, zip(shape, expected).allSatisfy({ $0 > 0 && $0 == $1 ?? $0 }) else {
      throw damaged("\(name) has the shape \(shape), which does not fit config.json")
    }
    guard let type = entry["dtype"]?.string.flatMap(NumberType.init) else {
      throw GlossaError(
        "\(name) holds numbers of type \(entry["dtype"]?.text() ?? "null")",
        remedy: "Choose weights that are not quantized: F32, F16 or BF16.", file: path, kind: .model)
    }
    let size = shape.reduce(Double(type.size)) { $0 * Double($1) }
    guard let offsets = entry["data_offsets"]?.array?.compactMap(\.integer), offsets.count == 2,
      0 <= offsets[0], offsets[0] <= offsets[1], offsets[1] <= data.count,
      Double(offsets[1] - offsets[0]) == size
    else { throw damaged("it is cut short, or misplaces \(name)") }

    let values = data.part(offsets[0]..<offsets[1]).withUnsafeBytes(type.decode)
    guard values.allSatisfy(\.isFinite) else { throw damaged("\(name) holds values that are not numbers") }
    return values
  }

  func damaged(_ problem: String) -> GlossaError { .damagedDownload(problem, file: path) }
}

private enum NumberType: String {
  case single = "F32"
  case half = "F16"
  case brain = "BF16"

  var size: Int { self == .single ? 4 : 2 }

  func decode(_ bytes: UnsafeRawBufferPointer) -> [Float] {
    let count = bytes.count / size
    func word(_ index: Int) -> UInt32 {
      UInt32(bytes.loadUnaligned(fromByteOffset: 2 * index, as: UInt16.self))
    }
    switch self {
    case .single:
      return Array(unsafeUninitializedCapacity: count) { buffer, initialized in
        UnsafeMutableRawBufferPointer(buffer).copyMemory(from: bytes)
        initialized = count
      }
    case .half: return (0..<count).map { Self.widen(half: word($0)) }
    case .brain: return (0..<count).map { Float(bitPattern: word($0) << 16) }
    }
  }

  /// Moves the bits into a float's places and corrects the exponent's bias. Intel Macs lack `Float16`.
  private static func widen(half bits: UInt32) -> Float {
    if bits & 0x7C00 == 0x7C00 { return .nan }
    return Float(bitPattern: (bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * 0x1p112
  }
}
