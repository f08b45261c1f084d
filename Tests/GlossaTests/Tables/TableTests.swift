import Glossa
import Testing

struct TableTests {
  @Test func stringsOfEveryLengthAreFoundAfterStoring() throws {
    let strings = (0..<3000).map {
      String(repeating: "x", count: $0 % 30) + ($0 < 30 ? "" : String($0, radix: 36) + "!")
    }
    let table = try StringTable(component: StringTable(strings + strings).component)
    #expect(strings.map(table.id) == strings.indices.map { UInt32($0) })
    #expect((0..<table.count).map { table[$0] } == strings)
    #expect(
      table.id(of: "x\u{0}") == nil && table.id(of: "xxxxxxxxy") == nil && StringTable([]).id(of: "") == nil)
  }

  @Test func pairsAreFoundAfterStoring() throws {
    var builder = PairTable.Builder()
    let ids = (0..<2000 as Range<UInt32>).map { builder.insert($0 % 1000, .max - $0 % 1000) }
    let table = try PairTable(component: builder.table().component)
    #expect(ids == (0..<2000).map { $0 % 1000 })
    #expect((0..<1000).allSatisfy { table.id(of: $0, .max - $0) == $0 && table.id(of: $0, $0) == nil })
  }

  @Test func aSearchEndsInSlotsThatAreAllTaken() throws {
    var component = StringTable(["a"]).component
    component.sections["slots"] = StoredArray([UInt32](repeating: .max, count: 8)).bytes
    #expect(try StringTable(component: component).id(of: "a") == nil)
  }
}
