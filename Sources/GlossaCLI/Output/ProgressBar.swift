import GlossaWorkflows

/// One line of progress on a terminal's standard error, redrawn at most twenty times a second.
final class ProgressBar: Sendable {
  private struct State {
    var stage: String?
    var started = ContinuousClock.now
    var drawn = ContinuousClock.now
  }

  private let state = Locked(State())

  func show(_ update: ProgressMonitor.Update) {
    state.withLock { state in
      guard update.stage != state.stage || state.drawn.duration(to: .now) > .milliseconds(50) else { return }
      if update.stage != state.stage { state = State(stage: update.stage) }
      state.drawn = .now
      let left = timeLeft(after: state.started.duration(to: .now) / .seconds(1), fraction: update.fraction)
      let line =
        "\(bar(update.fraction, width: 24, track: "░")) \((update.fraction * 100).fixed(0))% \(update.stage)"
        + (left.map { ", " + $0 } ?? "")
      draw(String(line.withVisibleControls.prefix(max(0, (terminalWidth(of: STDERR_FILENO) ?? 80) - 1))))
    }
  }

  func clear() {
    state.withLock { state in
      if state.stage != nil { draw("") }
      state.stage = nil
    }
  }

  private func draw(_ line: String) {
    _ = Array("\r\(line)\u{1B}[K".utf8).withUnsafeBytes { writeAll($0, to: STDERR_FILENO) }
  }
}

/// A bar of `width` cells, of which `fraction` are filled.
func bar(_ fraction: Double, width: Int, track: String = " ") -> String {
  let filled = fraction > 0 ? Int((min(1, fraction) * Double(width)).rounded()) : 0
  return String(repeating: "█", count: filled) + String(repeating: track, count: width - filled)
}
