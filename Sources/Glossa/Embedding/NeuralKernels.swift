import CKernels

/// The inner loops of neural networks, for one vector width. `neural_kernels.h` describes them.
package struct NeuralKernels: @unchecked Sendable {
  /// A table of pure functions, which is safe to share.
  package let table: glossa_neural_kernels

  /// The widest that this processor runs.
  package static let fastest = NeuralKernels(table: glossa_widest_neural_kernels().pointee)

  /// Every width that this processor runs.
  package static var all: [NeuralKernels] {
    [4, 8, 16].compactMap(glossa_neural_kernels_with_lanes).map { NeuralKernels(table: $0.pointee) }
  }

  static let panelWidth = Int(GLOSSA_PANEL_WIDTH)

  /// How many floats of scratch memory attention needs over `length` tokens.
  static func attentionScratchCount(length: Int, headSize: Int) -> Int {
    let padded = (length + panelWidth - 1) / panelWidth * panelWidth
    return padded * padded + max(padded, headSize) * panelWidth
  }
}

/// Memory for intermediate results, which grows to the largest size that is asked of it.
package struct ScratchBuffer {
  private var memory = MutableBuffer<Float>(uninitializedCount: 0)

  package init() {}

  /// Room for `count` floats of no particular value. It is valid until the next call.
  package mutating func reserve(_ count: Int) -> UnsafeMutablePointer<Float> {
    if memory.count < count { memory = MutableBuffer(uninitializedCount: count + count / 4) }
    return memory.start
  }
}
