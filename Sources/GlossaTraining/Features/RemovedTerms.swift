import Glossa

/// Terms that were taken out of some texts' counts, in place, until they are put back where they stood.
///
/// The texts have no runs of characters, and their memory must be writable and outlive this value.
struct RemovedTerms {
  private struct Entry {
    let place: UInt32
    let id: UInt32
    let count: UInt16
  }

  private var texts: [(whole: TermCounts, entries: Range<Int>)] = []
  private var entries: [Entry] = []

  /// Returns the known terms of `text`, which has no others until `putBack`.
  mutating func takeOut(of text: TermCounts, keeping isKnown: [Bool]) -> TermCounts {
    let ids = UnsafeMutablePointer(mutating: text.ids)
    let counts = UnsafeMutablePointer(mutating: text.counts)
    let first = entries.count
    var known = text
    var end = 0
    for place in 0..<text.count {
      let id = ids[place]
      let count = counts[place]
      if isKnown[Int(id)] {
        ids[end] = id
        counts[end] = count
        end &+= 1
      } else {
        entries.append(Entry(place: UInt32(place), id: id, count: count))
        known.words.unknown &+= Int32(count)
      }
    }
    known.words.known = Int32(end)
    if entries.count > first { texts.append((text, first..<entries.count)) }
    return known
  }

  func putBack() {
    for (text, removed) in texts {
      let ids = UnsafeMutablePointer(mutating: text.ids)
      let counts = UnsafeMutablePointer(mutating: text.counts)
      var end = text.count
      for index in removed.reversed() {
        // The terms after this one moved up by a place for it, and for each that was taken out before it.
        let place = Int(entries[index].place)
        let source = place - (index - removed.lowerBound)
        (ids + place + 1).update(from: ids + source, count: end - place - 1)
        (counts + place + 1).update(from: counts + source, count: end - place - 1)
        ids[place] = entries[index].id
        counts[place] = entries[index].count
        end = place
      }
    }
  }
}
