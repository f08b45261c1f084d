import Glossa
import Testing

#if os(Linux) || os(macOS)
  struct ChildProcessTests {
    private func output(of process: ChildProcess) -> String {
      var bytes: [UInt8] = []
      while let more = process.readOutput() { bytes += more }
      return String(decoding: bytes, as: UTF8.self)
    }

    @Test func readsItsInput() throws {
      let process = try ChildProcess(["cat"], input: "a secret")
      #expect(output(of: process) == "a secret")
      #expect(process.finish().succeeded)
    }

    @Test func moreErrorsThanAPipeHoldsDoNotStallIt() throws {
      let process = try ChildProcess(["sh", "-c", "head -c 300000 /dev/zero >&2; printf done; exit 3"])
      #expect(output(of: process) == "done")
      let (succeeded, errors) = process.finish()
      #expect(!succeeded && errors.utf8.count == 1 << 16)
    }

    @Test func aMissingProgramAndOversizedInputAreErrors() {
      #expect(throws: GlossaError.self) { try ChildProcess(["no-such-program"]) }
      #expect(throws: GlossaError.self) {
        try ChildProcess(["cat"], input: String(repeating: "x", count: 1 << 22))
      }
    }
  }
#endif
