extension Report {
  /// The report as HTML or as Markdown, by the ending of `path`, in a file that is yet to be put in place.
  func staged(at path: String) throws -> AtomicFile {
    try AtomicFile(path: path, holding: Array((ReportFormat(path: path) == .html ? html : markdown).utf8))
  }
}
