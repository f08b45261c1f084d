// The bytes of a model file. Numbers are little-endian, as on every system that Glossa runs on.
//
//    0  magic, 8 bytes          16  file length, 8 bytes
//    8  format version, 4       24  checksum, 8
//   12  header length, 4        32  the JSON header; then the sections, each at a multiple of 64
extension ModelFile {
  static let preambleSize = 32
  private static let alignment = 64
  /// As in PNG, a high byte and a line end show up a transfer that took the file for text.
  private static let magic: [UInt8] = [0x89] + "GLOSSA\n".utf8

  /// Whether `bytes` start as a model file does.
  package static func isModel(_ bytes: some Sequence<UInt8>) -> Bool { bytes.starts(with: magic) }

  /// Reads a model from bytes that start at a multiple of 8 in memory.
  package init(bytes: StoredArray<UInt8>, path: String? = nil) throws {
    do { try self.init(checked: bytes) } catch let error as GlossaError { throw error.located(file: path) }
    self.path = path
  }

  private init(checked bytes: StoredArray<UInt8>) throws {
    let (version, headerEnd) = try Self.checkPreamble(bytes)
    guard let header = try? JSONValue(parsing: bytes.part(Self.preambleSize..<headerEnd)) else {
      throw GlossaError.damagedModel("its header is unreadable")
    }
    let required = header["requires"]?.array?.compactMap(\.string) ?? []
    let unknown = required.filter { !ModelComponent.knownKinds.contains($0) }
    guard unknown.isEmpty else { throw GlossaError.unknownKinds(unknown) }
    guard let labels = header["labels"]?.array?.compactMap(\.string), let model = header["model"] else {
      throw GlossaError.damagedModel("its header is unreadable")
    }
    let body = bytes.part(min(bytes.count, Self.aligned(headerEnd))..<bytes.count)
    self.init(
      root: try Self.component(model, body: body), labels: labels, language: header["language"]?.string,
      training: TrainingRecord(json: header["training"]))
    formatVersion = version
    reference = try header["reference"].map { try Self.component($0, body: body) }
    metadata = ModelMetadata(json: header["metadata"])
    textColumns = header["text_columns"]?.array?.compactMap(\.string) ?? []
  }

  private static func checkPreamble(_ bytes: StoredArray<UInt8>) throws -> (version: Int, headerEnd: Int) {
    guard isModel(bytes) else {
      throw GlossaError(
        bytes.isEmpty ? "the model file is empty" : "this is not a Glossa model file",
        remedy: "Give a .glossa file that training wrote.", kind: .model)
    }
    guard bytes.count >= preambleSize else { throw GlossaError.damagedModel("it is cut short") }
    func number(_ range: Range<Int>) -> UInt64 { bytes[range].reversed().reduce(0) { $0 << 8 | UInt64($1) } }
    let version = number(8..<12)
    let headerEnd = UInt64(preambleSize) + number(12..<16)
    let length = number(16..<24)
    guard version <= currentFormatVersion else {
      throw GlossaError(
        "the model file has format version \(version), and this Glossa reads up to \(currentFormatVersion)",
        remedy: "Upgrade Glossa.", kind: .model)
    }
    guard length <= bytes.count else {
      throw GlossaError.damagedModel(
        "it is cut short, at \(bytes.count.grouped) of \(Int(clamping: length).grouped) bytes")
    }
    guard version > 0, length == bytes.count, headerEnd <= length, number(24..<32) == checksum(of: bytes)
    else {
      throw GlossaError.damagedModel("its checksum does not match its contents")
    }
    return (Int(version), Int(headerEnd))
  }

  /// The checksum of a whole file, which covers all but the eight bytes that hold it.
  package static func checksum(of bytes: StoredArray<UInt8>) -> UInt64 {
    var hasher = ContentHasher()
    for range in [0..<24, preambleSize..<bytes.count] {
      bytes.part(range).withUnsafeBytes { hasher.combine(bytes: $0) }
    }
    return hasher.value
  }

  private static func component(_ json: JSONValue, body: StoredArray<UInt8>) throws -> ModelComponent {
    guard let kind = json["kind"]?.string else { throw GlossaError.damagedModel("a part has no kind") }
    var component = ModelComponent(kind: kind, json: json["settings"] ?? [:])
    for section in json["sections"]?.members ?? [] {
      guard let place = section.value.array?.compactMap(\.integer), place.count == 2,
        (0...body.count).contains(place[0]), (0...body.count - place[0]).contains(place[1])
      else { throw component.damaged("a section lies outside the file") }
      component.sections[section.key] = body.part(place[0]..<place[0] + place[1])
    }
    for child in json["components"]?.members ?? [] {
      component.children[child.key] = try Self.component(child.value, body: body)
    }
    return component
  }

  /// The whole file.
  package func encoded() -> StoredArray<UInt8> {
    let (header, sections, length) = layout()
    let file = MutableBuffer<UInt8>(zeros: length)
    func put(_ bytes: some ContiguousBytes, at offset: Int) {
      bytes.withUnsafeBytes {
        UnsafeMutableRawBufferPointer(start: file.start + offset, count: $0.count).copyMemory(from: $0)
      }
    }
    put(Self.magic, at: 0)
    put(StoredArray([UInt32(Self.currentFormatVersion), UInt32(header.count)]), at: 8)
    put(StoredArray([UInt64(length)]), at: 16)
    put(header, at: Self.preambleSize)
    let body = Self.aligned(Self.preambleSize + header.count)
    for section in sections { put(section.bytes, at: body + section.offset) }
    put(StoredArray([Self.checksum(of: StoredArray(file))]), at: 24)
    return StoredArray(file)
  }

  /// The header, each section's offset from the first, and the length of the file.
  ///
  /// Sections that are the same memory, as those of an encoder that two parts share, are written once.
  func layout() -> (header: [UInt8], sections: [(offset: Int, bytes: StoredArray<UInt8>)], length: Int) {
    var sections: [(offset: Int, bytes: StoredArray<UInt8>)] = []
    var offsets: [Range<UInt>: Int] = [:]
    var end = 0
    func offset(of bytes: StoredArray<UInt8>) -> Int {
      let address = UInt(bitPattern: bytes.buffer.baseAddress)
      let memory = address..<address + UInt(bytes.count)
      if !memory.isEmpty, let offset = offsets[memory] { return offset }
      let offset = Self.aligned(end)
      offsets[memory] = offset
      sections.append((offset, bytes))
      end = offset + bytes.count
      return offset
    }
    func describe(_ component: ModelComponent) -> JSONValue {
      let places = component.sections.sorted { $0.key < $1.key }.map { name, bytes in
        JSONValue.Member(name, [JSONValue(offset(of: bytes)), JSONValue(bytes.count)])
      }
      let children = component.children.sorted { $0.key < $1.key }.map { JSONValue.Member($0, describe($1)) }
      return [
        "kind": JSONValue(component.kind), "settings": component.settings, "sections": .object(places),
        "components": .object(children),
      ]
    }
    var header: JSONValue = [
      "kind": JSONValue(kind), "requires": JSONValue(root.kinds.sorted()), "metadata": metadata.json,
      "labels": JSONValue(labels), "language": JSONValue(language), "text_columns": JSONValue(textColumns),
      "training": training.json, "model": describe(root),
    ]
    header["reference"] = reference.map(describe)
    let bytes = header.bytes()
    return (bytes, sections, Self.aligned(Self.preambleSize + bytes.count) + end)
  }

  private static func aligned(_ offset: Int) -> Int { (offset + alignment - 1) / alignment * alignment }
}
