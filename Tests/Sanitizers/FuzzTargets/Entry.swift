import Glossa
import GlossaTestSupport

private let chosenTarget = ProcessInfo.processInfo.environment["FUZZ_TARGET"].flatMap(FuzzTarget.init)
private let scratch = try? TemporaryFolder()

/// What libFuzzer calls with each input. It takes an abort for a finding.
@_cdecl("LLVMFuzzerTestOneInput")
package func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  do {
    guard let chosenTarget, let scratch else {
      throw GlossaError("FUZZ_TARGET must name a target, and TMPDIR a folder", remedy: "Run `make fuzz`.")
    }
    try chosenTarget.run(Array(UnsafeBufferPointer(start: start, count: count)), in: scratch)
    return 0
  } catch {
    _ = Array("\(error)\n".utf8).withUnsafeBytes { writeAll($0, to: STDERR_FILENO) }
    abort()
  }
}
