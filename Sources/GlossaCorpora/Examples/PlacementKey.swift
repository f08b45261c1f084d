import Glossa

/// Numbers by which to deal examples into parts, so that those which belong together land in one part.
///
/// The examples of one group or template always share a key, and so do texts that differ only in case, spacing,
/// punctuation and numbers. Other near-copies share it about as often as the square of the share of word pairs
/// that they have in common: it is made of their two lowest hashes of pairs (Broder, 1997). One hash would put
/// together all the texts that have some common pair.
package enum PlacementKey {
  package static func keys(of examples: [LabeledText]) -> [UInt64] {
    Parallel.mapBlocks(of: examples.count, size: 256) { block in
      var skeleton = Skeleton()
      return examples[block].map { example -> UInt64 in
        if let name = example.group ?? example.template { return TextIdentity.hash(of: name) }
        skeleton.read(example.text)
        let pairs = Sketch(skeleton).pairs
        var hasher = ContentHasher()
        hasher.combine(pairs.count < 2 ? skeleton.letters : PairTable.key(pairs[0], pairs[1]))
        return hasher.value
      }
    }
    .flatMap { $0 }
  }
}
