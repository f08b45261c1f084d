import Foundation
import Glossa
import GlossaTestSupport
import Testing

/// Runs the built `glossa` in a temporary folder, as a user would.
struct CommandRunner {
  struct Result {
    let status: Int32
    let output: String
    let errors: String

    var lines: [String] { output.split(separator: "\n").map(String.init) }
    var json: JSONValue { get throws { try JSONValue(parsing: output) } }
    var jsonLines: [JSONValue] { get throws { try lines.map { try JSONValue(parsing: $0) } } }
  }

  /// The one that `GLOSSA_EXECUTABLE` names, as under `make test`, or else the one built with the tests.
  static let executable: URL = {
    if let path = ProcessInfo.processInfo.environment["GLOSSA_EXECUTABLE"] { return URL(filePath: path) }
    #if os(macOS)
      let tests = Bundle.allBundles.first { $0.bundlePath.hasSuffix(".xctest") }?.bundleURL
      return tests?.deletingLastPathComponent().appending(path: "glossa")
        ?? Checkout.url(".build/debug/glossa")
    #else
      return Bundle.main.bundleURL.appending(path: "glossa")
    #endif
  }()

  let folder: TemporaryFolder
  var environment: [String: String] = [:]

  init() throws { folder = try TemporaryFolder() }

  /// Runs `glossa` with these arguments.
  @discardableResult
  func callAsFunction(_ arguments: String..., input: String = "") throws -> Result {
    try run(Self.executable, arguments, input: input)
  }

  /// Runs a script in bash, which stops at the first failure and has `glossa` on its path.
  @discardableResult
  func shell(_ script: String) throws -> Result {
    try run(URL(filePath: "/bin/bash"), ["-e", "-c", script], input: "")
  }

  func run(_ program: URL, _ arguments: [String], input: String = "") throws -> Result {
    let streams = try TemporaryFolder()
    let process = Process()
    process.executableURL = program
    process.arguments = arguments
    process.currentDirectoryURL = folder.url
    var variables = ProcessInfo.processInfo.environment
    variables["GLOSSA_CACHE"] = streams["cache"].path
    variables.merge(environment) { $1 }
    variables["PATH"] = Self.executable.deletingLastPathComponent().path + ":" + (variables["PATH"] ?? "")
    process.environment = variables
    process.standardInput = try FileHandle(forReadingFrom: streams.write("input", input))
    process.standardOutput = try FileHandle(forWritingTo: streams.write("output", ""))
    process.standardError = try FileHandle(forWritingTo: streams.write("errors", ""))
    let ended = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in ended.signal() }
    try process.run()
    ended.wait()
    return Result(
      status: process.terminationStatus, output: try streams.read("output"),
      errors: try streams.read("errors"))
  }
}
