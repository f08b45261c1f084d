import CKernels

/// Many words of one text, which it borrows.
struct WordSpans {
  /// How many readable bytes must follow the last word.
  static let padding = 16

  let bytes: UnsafePointer<UInt8>
  let words: UnsafeBufferPointer<glossa_word>

  @inline(__always)
  subscript(index: Int) -> StringKey {
    StringKey(padded: bytes + words[index].start, count: words[index].end &- words[index].start)
  }
}

/// The ids that one `StringTable` gives its common short words, each in a slot with the word's own bytes.
///
/// The table takes three reads, each waiting for the last, and a branch that cannot be predicted. This takes one
/// read and no branch. It is one thread's memory.
final class WordCache {
  private struct Slot: BitwiseCopyable {
    /// A word's first eight bytes.
    var head: UInt64
    /// Its next three bytes, and its length plus one.
    var tail: UInt32
    /// The id's complement, so that an empty slot gives way to any word.
    var rank: UInt32
  }

  private static var longestWord: Int { 11 }
  private static var batchSize: Int { 512 }

  private let slots: MutableBuffer<Slot>
  private let missed = MutableBuffer<Int>(uninitializedCount: batchSize)

  /// A cache that suits a table of about `wordCount` words.
  init(wordCount: Int = .max) {
    slots = MutableBuffer(zeros: 1 << min(14, Int.bitWidth - wordCount.leadingZeroBitCount + 1))
  }

  /// Appends the id of each word. `lookUp` gives those that are not at hand, in the order of the words.
  @inline(__always)
  func appendIDs(of text: WordSpans, to ids: inout [UInt32], lookUp: (StringKey) -> UInt32) {
    let count = text.words.count
    ids += repeatElement(0, count: count)
    ids.withUnsafeMutableBufferPointer { all in
      let ids = UnsafeMutableBufferPointer(rebasing: all[(all.count - count)...])
      for first in stride(from: 0, to: count, by: Self.batchSize) {
        for index in recall(first..<min(count, first + Self.batchSize), of: text, into: ids) {
          ids[index] = lookUp(text[index])
          remember(text[index], as: ids[index])
        }
      }
    }
  }

  /// Writes the ids that are at hand, and returns the places of the other words.
  @inline(never)
  private func recall(_ batch: Range<Int>, of text: WordSpans, into ids: UnsafeMutableBufferPointer<UInt32>)
    -> UnsafeBufferPointer<Int>
  {
    let slots = slots.elements
    let missed = missed.start
    var missedCount = 0
    for offset in 0..<batch.count {
      let index = batch.lowerBound &+ offset
      let word = text[index]
      let tail = Self.tail(of: word)
      let slot = Self.slot(head: word.head, tail: tail, in: slots).pointee
      ids[index] = ~slot.rank
      missed[missedCount] = index
      missedCount &+= ((slot.head ^ word.head) | UInt64(slot.tail ^ tail) != 0).indicator
    }
    return UnsafeBufferPointer(start: missed, count: missedCount)
  }

  /// Tables number words by frequency or as they first come, so the lower id is likelier to be wanted again.
  @inline(__always)
  private func remember(_ word: StringKey, as id: UInt32) {
    guard word.bytes.count <= Self.longestWord else { return }
    let tail = Self.tail(of: word)
    let slot = Self.slot(head: word.head, tail: tail, in: slots.elements)
    if ~id >= slot.pointee.rank { slot.pointee = Slot(head: word.head, tail: tail, rank: ~id) }
  }

  @inline(__always)
  private static func tail(of word: StringKey) -> UInt32 {
    let length = min(word.bytes.count, longestWord + 1)
    let next = UnsafeRawPointer(word.bytes.baseAddress.unsafelyUnwrapped + 8).loadUnaligned(as: UInt32.self)
    let kept =
      next & UInt32(truncatingIfNeeded: UInt64(0xFF_FFFF) &>> (8 &* min(3, (longestWord &- length) & 15)))
    return kept | UInt32(truncatingIfNeeded: length &+ 1) &<< 24
  }

  @inline(__always)
  private static func slot(head: UInt64, tail: UInt32, in slots: UnsafeMutableBufferPointer<Slot>)
    -> UnsafeMutablePointer<Slot>
  {
    let hash = ((head ^ UInt64(tail)) &* 0x9E37_79B9_7F4A_7C15) &>> 50
    return slots.baseAddress.unsafelyUnwrapped + (Int(truncatingIfNeeded: hash) & (slots.count &- 1))
  }
}
