/// The pieces that an encoder has vectors for, as a size budget needs to know them.
package protocol PieceInventory: Sendable {
  /// How many pieces it has. Every id is below this.
  var pieceCount: Int { get }

  func name(ofPiece id: UInt32) -> String

  /// The ids of a text's pieces, without the special tokens around them.
  func pieces(of text: String) -> [UInt32]

  /// The special tokens, and the pieces that no smaller ones can spell. Any others may be dropped.
  var essentialPieces: [Int] { get }

  /// For each piece that is built from others, those without which it would never be found.
  var ingredients: [Int: [Int]] { get }
}

extension PieceInventory {
  package var ingredients: [Int: [Int]] { [:] }
}

/// The new ids of the pieces that are kept.
struct Renumbering {
  private let newIDs: [Int: UInt32]

  init(keeping ids: [Int]) { newIDs = Dictionary(zip(ids, UInt32(0)...)) { first, _ in first } }

  subscript(id: UInt32) -> UInt32? { newIDs[Int(clamping: id)] }
}
