extension Bool {
  /// 1 if this is true, and otherwise 0, for a loop in which no branch could predict which. The compiler often
  /// makes a branch of `? 1 : 0`.
  @inlinable @inline(__always)
  package var indicator: Int { Int(unsafeBitCast(self, to: UInt8.self) & 1) }
}
