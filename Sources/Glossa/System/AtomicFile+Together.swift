extension AtomicFile {
  /// Held while several files are being put in place, which a signal's handler waits for.
  static let committing = Locked(())

  /// Puts several files in place, all of them or none.
  ///
  /// Every byte is on disk before the first rename, a failed rename undoes the earlier ones, and a signal that
  /// can be caught waits until the last. Only `SIGKILL` or a power cut between two renames can part them.
  package static func commit(together files: [AtomicFile]) throws {
    for file in files { try file.synchronize() }
    var all = sigset_t()
    var previous = sigset_t()
    sigfillset(&all)
    pthread_sigmask(SIG_BLOCK, &all, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    try committing.withLock { _ in try replace(files.filter(\.isPending)[...]) }
  }

  /// Puts the first file in place and then the others, and takes the first back if they fail.
  private static func replace(_ files: ArraySlice<AtomicFile>) throws {
    guard let file = files.first else { return }
    guard files.count > 1 else { return try file.moveIntoPlace() }
    let destination = file.destination
    let backup = access(destination, F_OK) == 0 ? temporaryName(beside: destination) : nil
    // A second name leaves the old file in its place meanwhile, but not every file system has hard links.
    if let backup, link(destination, backup) != 0, rename(destination, backup) != 0 {
      throw GlossaError.cannot("replace", destination)
    }
    do {
      try file.moveIntoPlace()
      try replace(files.dropFirst())
    } catch {
      let isUndone = (backup.map { rename($0, destination) } ?? unlink(destination)) == 0
      // Renaming one name of a file to another leaves both.
      if isUndone, let backup { unlink(backup) }
      throw error
    }
    if let backup { unlink(backup) }
  }
}
