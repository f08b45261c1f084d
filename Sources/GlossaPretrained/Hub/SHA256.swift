import Glossa

/// The SHA-256 of a stream of bytes, by FIPS 180-4. Swift has none of its own on Linux.
package struct SHA256 {
  private var state = SIMD8<UInt32>(Self.primes.prefix(8).map { Self.fractionBits(of: $0.squareRoot()) })
  /// The bytes of an unfinished block.
  private var pending: [UInt8] = []
  private var byteCount: UInt64 = 0

  private static let primes: [Double] = (2...311).filter(isPrime).map { Double($0) }
  private static let roundConstants: [UInt32] = primes.map { fractionBits(of: cbrt($0)) }

  private static func isPrime(_ number: Int) -> Bool { !(2..<number).contains { number % $0 == 0 } }

  private static func fractionBits(of root: Double) -> UInt32 {
    UInt32((root - root.rounded(.down)) * 0x1p32)
  }

  package init() {}

  package mutating func add(_ bytes: ArraySlice<UInt8>) {
    byteCount += UInt64(bytes.count)
    pending += bytes
    let whole = pending.count / 64 * 64
    var schedule = [UInt32](repeating: 0, count: 64)
    for start in stride(from: 0, to: whole, by: 64) {
      for index in 0..<16 {
        var word: UInt32 = 0
        for offset in 0..<4 { word = word << 8 | UInt32(pending[start + 4 * index + offset]) }
        schedule[index] = word
      }
      compress(&schedule)
    }
    pending.removeFirst(whole)
  }

  /// The digest of the bytes so far.
  package var hexadecimalDigest: String {
    var padded = self
    let zeros = [UInt8](repeating: 0, count: (119 - pending.count) % 64)
    padded.add([0x80])
    padded.add(zeros[...])
    padded.add(withUnsafeBytes(of: (byteCount &* 8).bigEndian) { ArraySlice($0) })
    // The leading 1 keeps a word's leading zeros.
    return (0..<8).map { String(UInt64(padded.state[$0]) | 0x1_0000_0000, radix: 16).dropFirst() }.joined()
  }

  /// Mixes in the block whose 16 words start `schedule`.
  private mutating func compress(_ schedule: inout [UInt32]) {
    for index in 16..<64 {
      let early = schedule[index - 15]
      let late = schedule[index - 2]
      let sigma0: UInt32 = early.rotated(7) ^ early.rotated(18) ^ (early >> 3)
      let sigma1: UInt32 = late.rotated(17) ^ late.rotated(19) ^ (late >> 10)
      let sum: UInt32 = schedule[index - 16] &+ schedule[index - 7]
      schedule[index] = sum &+ sigma0 &+ sigma1
    }
    var (a, b, c, d) = (state[0], state[1], state[2], state[3])
    var (e, f, g, h) = (state[4], state[5], state[6], state[7])
    for (word, constant) in zip(schedule, Self.roundConstants) {
      let choice: UInt32 = (e & f) ^ (~e & g)
      let majority: UInt32 = (a & b) ^ (c & (a ^ b))
      let sigma0: UInt32 = a.rotated(2) ^ a.rotated(13) ^ a.rotated(22)
      let sigma1: UInt32 = e.rotated(6) ^ e.rotated(11) ^ e.rotated(25)
      let mixed: UInt32 = h &+ sigma1 &+ choice &+ constant &+ word
      (e, f, g, h) = (d &+ mixed, e, f, g)
      (a, b, c, d) = (mixed &+ sigma0 &+ majority, a, b, c)
    }
    state &+= SIMD8(a, b, c, d, e, f, g, h)
  }
}

extension UInt32 {
  /// These bits, rotated to the right.
  fileprivate func rotated(_ count: UInt32) -> UInt32 { (self &>> count) | (self &<< (32 &- count)) }
}
