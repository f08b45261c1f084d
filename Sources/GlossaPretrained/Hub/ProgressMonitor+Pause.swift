import Glossa

extension ProgressMonitor {
  /// Waits, unless the work is cancelled meanwhile.
  func pause(seconds: Double) throws {
    let step = 0.05
    for elapsed in stride(from: 0, to: seconds, by: step) {
      try checkCancellation()
      usleep(UInt32(min(step, seconds - elapsed) * 1e6))
    }
  }
}
