import GlossaWorkflows

/// Where a command prints: results to standard output, and all else to standard error.
final class Console {
  /// Whoever was reading standard output has gone, so there is nothing more to do.
  struct ClosedPipe: Error {}

  /// Whether `--json` was given.
  let wantsJSON: Bool
  let isQuiet: Bool

  /// Whether standard output is a terminal.
  static let isTerminal = isatty(STDOUT_FILENO) == 1
  /// Whether standard output is shown in colour.
  static let showsColor = allowsColor(on: STDOUT_FILENO)

  private let bar: ProgressBar?
  private var buffer: [UInt8] = []
  private var failure: (any Error)?

  init(wantsJSON: Bool = false, isQuiet: Bool = false) {
    self.wantsJSON = wantsJSON
    self.isQuiet = isQuiet
    bar = !isQuiet && Self.isCapableTerminal(STDERR_FILENO) ? ProgressBar() : nil
  }

  /// Hand this to a workflow: its notices are printed, and a terminal shows a progress bar.
  var context: WorkflowContext {
    var context = WorkflowContext(
      monitor: ProgressMonitor { [bar] in bar?.show($0) }, onNotice: isQuiet ? nil : { self.tell($0) })
    context.spelling = Message.flagSpelling
    return context
  }

  /// How many columns a line of results should take at most.
  var width: Int { min(120, max(50, terminalWidth(of: STDOUT_FILENO) ?? 100)) }

  // MARK: Results

  func print(_ line: StyledText = "") {
    line.write(to: &buffer, inColor: Self.showsColor)
    write(CollectionOfOne(0x0A))
  }

  func print(lines: [String]) {
    for line in lines { print(StyledText(line)) }
  }

  /// Prints a written summary, with its headings in bold.
  func print(_ passages: [Passage]) {
    for line in passages.lines(width: width) {
      print(StyledText(line.text, styles: line.isHeading ? [.bold] : []))
    }
  }

  func print(json result: some WorkflowResult) { write((result.json + "\n").utf8) }

  /// Prints a server's address at once, for whoever waits for it.
  func printAddress(_ url: String) throws {
    let json: JSONValue = ["url": .string(url)]
    print(StyledText(wantsJSON ? json.text() : url))
    try flush()
  }

  /// Writes data for another program, such as CSV, as it is.
  func write(_ bytes: some Sequence<UInt8>) {
    buffer += bytes
    if buffer.count >= 1 << 16 { drain() }
  }

  /// Sends what has been printed.
  func flush() throws {
    drain()
    if let failure { throw failure }
  }

  /// The file that `-o` names. No path, or `-`, means standard output.
  func destination(_ path: String?) -> Destination {
    if let path, path != "-" { return .file(path) }
    return .stream { [self] bytes in
      write(bytes)
      try flush()
    }
  }

  // MARK: Everything else

  /// Says what was detected or chosen, unless `--quiet` was given.
  func note(_ line: StyledText) {
    if !isQuiet { tell(line) }
  }

  func warn(_ message: String) { note("\("warning:", .yellow, .bold) \(message)") }

  func noteWriting(_ path: String?) {
    if let path { note("Wrote \(path)") }
  }

  /// Prints to standard error even under `--quiet`.
  func tell(_ line: StyledText) {
    drain()
    var bytes: [UInt8] = []
    line.write(to: &bytes, inColor: Self.allowsColor(on: STDERR_FILENO))
    _ = (bytes + [0x0A]).withUnsafeBytes { writeAll($0, to: STDERR_FILENO) }
  }

  private func tell(_ notice: Notice) {
    if notice.isWarning { warn(notice.message) } else { tell("\(notice.message)") }
    for place in notice.places { tell("  \(place)") }
  }

  private func drain() {
    bar?.clear()
    defer { buffer.removeAll(keepingCapacity: true) }
    guard failure == nil else { return }
    let code = buffer.withUnsafeBytes { writeAll($0, to: STDOUT_FILENO) }
    if code != 0 {
      failure = code == EPIPE ? ClosedPipe() : GlossaError.cannot("write", "standard output", code: code)
    }
  }

  private static func isCapableTerminal(_ descriptor: Int32) -> Bool {
    isatty(descriptor) == 1 && getenv("TERM").map { String(cString: $0) } != "dumb"
  }

  private static func allowsColor(on descriptor: Int32) -> Bool {
    isCapableTerminal(descriptor) && getenv("NO_COLOR")?.pointee ?? 0 == 0
  }
}

func terminalWidth(of descriptor: Int32) -> Int? {
  var size = winsize()
  return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
}
