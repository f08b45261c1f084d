/// Where an output of any size goes, block by block.
public struct Destination {
  /// Takes one block of an output.
  public typealias Sink = ([UInt8]) throws -> Void

  /// The file, unless the output goes to a function.
  public let path: String?
  private let sink: Sink

  /// A file, which appears only once it is whole, and never in place of one that the workflow reads.
  public static func file(_ path: String) -> Destination { Destination(path: path) { _ in } }

  /// A function that takes each block as soon as it is ready.
  public static func stream(_ sink: @escaping Sink) -> Destination { Destination(path: nil, sink: sink) }

  /// Sends on what `body` writes. The caller has checked ``path`` with an ``OutputGuard``.
  func write(_ body: (@escaping Sink) throws -> Void) throws {
    guard let path else { return try body(sink) }
    let file = try AtomicFile(path: path)
    try body { try file.append($0) }
    try file.commit()
  }
}
