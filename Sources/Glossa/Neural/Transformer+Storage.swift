extension Transformer: StoredComponent {
  private struct Settings: Codable {
    var heads: Int
    var layers: Int
    /// How many layers the branch has, if there is one.
    var branch: Int?
  }

  private enum Kind: String {
    case plain = "transformer"
    case branched = "branched_transformer"
    case stacked = "stacked_transformer"
  }

  package init(component: ModelComponent) throws {
    guard let kind = Kind(rawValue: component.kind) else { throw component.unknownKind }
    let settings: Settings = try component.settings(ofKind: kind.rawValue)
    isBranchStacked = kind == .stacked
    pieces = try component.child("pieces")
    positions = try component.child("positions")
    normalization = try component.child("normalization")
    headCount = settings.heads
    try component.require((0...component.children.count).contains(settings.layers), "it lacks layers")
    layers = try (0..<settings.layers).map { try component.child("layer_\($0)") }
    let branchCount = settings.branch ?? 0
    let longestBranch = kind == .stacked ? component.children.count : settings.layers
    try component.require(
      kind == .plain ? branchCount == 0 : branchCount > 0 && branchCount <= longestBranch,
      "its branch is impossible")
    branch = try (0..<branchCount).map { try component.child("branch_\($0)") }
    let width = pieces.columnCount
    try component.require(
      headCount > 0 && width % headCount == 0 && positions.columnCount == width
        && normalization.width == width && positions.rowCount <= Self.longestSequence
        && (layers + branch).allSatisfy { $0.fits(width: width) }, "its layers do not fit each other")
    let distanceCount = 2 * positions.rowCount - 1
    relativePositionBias = try component.sections["offset_bias"].map { _ in
      MatrixView(
        reading: try component.section("offset_bias", count: settings.heads * distanceCount),
        columnCount: distanceCount)
    }
  }

  package var component: ModelComponent {
    let kind: Kind = branch.isEmpty ? .plain : isBranchStacked ? .stacked : .branched
    var component = ModelComponent(
      kind: kind.rawValue,
      settings: Settings(heads: headCount, layers: layers.count, branch: branch.isEmpty ? nil : branch.count),
      children: [
        "pieces": pieces.component, "positions": positions.component,
        "normalization": normalization.component,
      ])
    component.sections["offset_bias"] = relativePositionBias?.stored.bytes
    for (index, layer) in layers.enumerated() { component.children["layer_\(index)"] = layer.component }
    for (index, layer) in branch.enumerated() { component.children["branch_\(index)"] = layer.component }
    return component
  }
}
