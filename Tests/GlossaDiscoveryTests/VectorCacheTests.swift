import Glossa
import GlossaTestSupport
import GlossaTraining
import Testing

struct VectorCacheTests {
  private let folder: TemporaryFolder
  private let encoder: TextEncoder
  private let texts = Themes.texts(count: 12) + ["", "owl", "owl"]

  init() throws {
    folder = try TemporaryFolder()
    encoder = try TinyEncoder.encoder()
  }

  /// What a new process would get, and whether it had to embed anything.
  private func run(_ texts: [String], with other: TextEncoder? = nil, capacity: Int64 = 1 << 20) throws
    -> (numbers: [Float], embeds: Bool)
  {
    let embeds = Locked(false)
    let cached = CachedEncoder(
      other ?? encoder, cache: VectorCache(folder: folder.url.path, capacity: capacity))
    let rows = try cached.vectors(of: texts, monitor: ProgressMonitor { _ in embeds.withLock { $0 = true } })
    return (Array(rows.stored), embeds.withLock { $0 })
  }

  private func fresh(_ texts: [String]) -> [Float] {
    Array(encoder.textVectors(for: texts, unitLength: true) { _, _ in })
  }

  @Test func aSecondRunEmbedsNothingAndGivesTheSameNumbers() throws {
    #expect(try run(texts) == (fresh(texts), true))
    #expect(try run(texts) == (fresh(texts), false))
    #expect(try run(texts.reversed()) == (fresh(texts.reversed()), false))
  }

  @Test func anotherEncoderOfTheSameNameGetsItsOwnVectors() throws {
    _ = try run(texts)
    var other = TinyEncoder()
    other.tensors["embeddings.LayerNorm.bias"]?.values[0] = 1
    #expect(try run(texts, with: other.load()).numbers != fresh(texts))
  }

  @Test func noDamageChangesAVector() throws {
    _ = try run(texts)
    let name = try #require(folder.names().first)
    let sound = Array(try Data(contentsOf: folder[name]))
    var versions = [[], Array(sound.dropLast()), Array(sound.dropFirst(64)), sound + sound, sound.reversed()]
    versions += stride(from: 0, to: sound.count, by: 61).map { place in
      sound.indices.map { $0 == place ? sound[$0] ^ 4 : sound[$0] }
    }
    let expected = fresh(texts)
    for damaged in versions {
      for old in try folder.names() { try FileManager.default.removeItem(at: folder[old]) }
      try folder.write(name, bytes: damaged)
      #expect(try run(texts).numbers == expected)
      #expect(try run(texts) == (expected, false))
    }
  }

  @Test func theFolderMayBeDeletedWhileItIsInUse() throws {
    let cached = CachedEncoder(encoder, cache: VectorCache(folder: folder.url.path, capacity: 1 << 20))
    _ = try cached.vectors(of: texts)
    try FileManager.default.removeItem(at: folder.url)
    #expect(try Array(cached.vectors(of: texts).stored) == fresh(texts))
    #expect(try folder.names().count == 1)
  }

  @Test func theVectorsUsedLongestAgoMakeRoomAndOtherFilesStay() throws {
    try folder.write("notes.txt", "mine")
    for text in ["owl", "saw", "owl", "fig"] {
      _ = try run([text], capacity: 150_000)
      usleep(20_000)
    }
    #expect(try folder.names().count == 3)
    #expect(try !run(["owl", "fig"]).embeds && run(["saw"]).embeds)
  }

  @Test func aCacheThatCannotBeWrittenOnlyCostsTime() throws {
    let cache = VectorCache(folder: try folder.write("file", "").path + "/vectors", capacity: 1 << 20)
    let cached = CachedEncoder(encoder, cache: cache)
    #expect(try Array(cached.vectors(of: texts).stored) == fresh(texts))
    #expect(cached.failure?.kind == .system)
  }

  @Test func writersThatRaceAndEvictOneAnotherAgree() throws {
    let results = try Parallel.map(12) { try run(Array(texts[($0 % 4)...]), capacity: 150_000).numbers }
    #expect(results.indices.allSatisfy { results[$0] == fresh(Array(texts[($0 % 4)...])) })
  }

  @Test func variablesPlaceAndBoundTheCache() throws {
    #expect(try VectorCache.standard(environment: ["HOME": "/h"])?.folder == "/h/.cache/glossa/vectors")
    let cache = try VectorCache.standard(environment: ["GLOSSA_CACHE": "/c", "GLOSSA_CACHE_MB": "5"])
    #expect(cache?.folder == "/c/vectors" && cache?.capacity == 5_000_000)
    #expect(try VectorCache.standard(environment: ["GLOSSA_CACHE_MB": "0"]) == nil)
    #expect(throws: GlossaError.self) { try VectorCache.standard(environment: ["GLOSSA_CACHE_MB": "big"]) }
  }
}
