import Glossa

/// The memory that fine-tuning will take, checked before any is taken.
struct MemoryBudget {
  /// The most that is spent on keeping frozen states, which only saves time.
  private static let largestCache = 1e9

  /// The machine's memory, or a Linux container's if that is less.
  @TaskLocal static var availableBytes: Double = {
    let limit = try? MappedFile.bytes(at: "/sys/fs/cgroup/memory.max")
    let container = limit.flatMap { Double(String(decoding: $0.dropLast(), as: UTF8.self)) }
    return min(container ?? .infinity, Double(ProcessInfo.processInfo.physicalMemory))
  }()

  /// How many bytes are left for frozen states.
  let cacheByteCount: Int

  /// - Parameter vectorCount: How many of the encoder's vectors the frozen model holds while it learns.
  /// - Throws: `GlossaError` if training would not fit.
  init(network: Transformer, tunedLayers: Int, vectorCount: Double) throws {
    let layers = network.layers.suffix(tunedLayers)
    let training = layers.reduce(0) {
      $0 + TrainableLayer.byteCount(of: $1, rowCount: TrainableBranch.largestBatch)
    }
    // Two checkpoints, and the final weights.
    let tuned = layers.reduce(0) { $0 + 3 * Double($1.component.byteCount) }
    let vectors = 4 * vectorCount * Double(network.width)
    let needed = Double(network.component.byteCount) + training + tuned + vectors
    guard needed < Self.availableBytes else {
      func size(_ bytes: Double) -> String { "\((bytes / 1e6).rounded(.up).fixed(0)) MB" }
      throw GlossaError(
        "fine-tuning needs about \(size(needed)) of memory, and there is \(size(Self.availableBytes))",
        remedy: "Lower \(setting: "tunedLayers"), choose a smaller encoder, or train on fewer examples.",
        kind: .system)
    }
    cacheByteCount = Int(min(Self.largestCache, (Self.availableBytes - needed) / 2))
  }
}
