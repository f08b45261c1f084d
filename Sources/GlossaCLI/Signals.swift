import GlossaWorkflows

/// What the executable does about signals.
enum Signals {
  /// Those on which a server finishes what it has in hand, and ends with status 0.
  static let stopping = [SIGINT, SIGTERM]

  /// Turns a closed pipe and a limit on file size into errors, and has an interruption remove unfinished files.
  static func install() {
    // There are none yet, but this makes their list, which a signal handler must not have to do.
    AtomicFile.removeUnfinishedFiles()
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    var interruptions = sigset_t()
    sigemptyset(&interruptions)
    for number in [SIGINT, SIGTERM, SIGHUP] {
      let previous = signal(number) { number in
        AtomicFile.removeUnfinishedFiles()
        signal(number, SIG_DFL)
        raise(number)
      }
      // A signal that the parent ignores, as under nohup, stays ignored.
      if previous != nil { signal(number, previous) }
      sigaddset(&interruptions, number)
    }
    // A process that is started from a Dispatch thread, as Swift programs start theirs, has them blocked.
    pthread_sigmask(SIG_UNBLOCK, &interruptions, nil)
  }
}
