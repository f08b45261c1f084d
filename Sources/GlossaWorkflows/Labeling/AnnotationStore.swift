/// A session's answers, skips and labels, as they are on the disk.
///
/// The files are the truth. Each change locks them and first reads whatever another process or an editor has
/// written, so several sessions can share them.
struct AnnotationStore {
  let path: String
  let kind: ExampleKind
  /// Grows whenever anything changes.
  private(set) var revision = 0

  private let notesPath: String
  private let context: SharedContext
  private var file = AnnotationFile()
  private var notes = SessionNotes()
  /// Each answered text's last annotation.
  private var annotations: [String: Annotation] = [:]
  /// The states of the two files when they were last read, or nil if they must be read again.
  private var stamps: [FileStamp?]?

  /// Opens or starts the files. The `labels` come first, if they are new.
  init(path: String, kind: ExampleKind, labels: [String], in context: SharedContext) throws {
    self.path = path
    self.kind = kind
    self.context = context
    notesPath = SessionNotes.path(beside: path)
    // Whoever removes the answers means to start again.
    if FileStamp(path: path) == nil { unlink(notesPath) }
    try refresh()
    try add(labels: labels + entries.flatMap(\.annotation.names))
  }

  /// The answers, oldest first.
  var entries: [AnnotationFile.Entry] { file.entries }

  var skippedCount: Int { notes.skipped.count }

  /// Every label, in an order to which new ones are only added, with how often it is used.
  var labels: [LabelingProgress.Label] {
    var counts: [String: Int] = [:]
    var names = notes.labels
    for name in names { counts[name] = 0 }
    for name in entries.lazy.flatMap(\.annotation.names) {
      if counts[name] == nil { names.append(name) }
      counts[name, default: 0] += 1
    }
    return names.map { LabelingProgress.Label(name: $0, count: counts[$0] ?? 0) }
  }

  func isSkipped(_ text: String) -> Bool {
    !notes.skipped.isEmpty && notes.skipped.contains(SessionNotes.fingerprint(of: text))
  }

  /// Whether a text has been answered or skipped.
  func isDone(_ text: String) -> Bool { annotations[text] != nil || isSkipped(text) }

  /// Reads the files if anyone else has changed them.
  mutating func refresh() throws {
    if stamps != currentStamps { _ = try lock() }
  }

  /// Stores examples that were labelled elsewhere, unless there are answers already.
  mutating func start(with examples: [LabeledText]) throws {
    let locked = try lock()
    guard entries.isEmpty, !examples.isEmpty else { return }
    let lines = try examples.map { example in
      let annotation = Annotation(labels: example.labels)
      try annotation.check(on: example.text, kind: kind)
      return file.line(for: example, annotation, kind: kind) + [UInt8(ascii: "\n")]
    }
    try locked.replace(with: Array(lines.joined()))
    stamps = nil
    try refresh()
  }

  /// Stores an answer. The same answer twice is stored once.
  ///
  /// - Throws: ``LabelingSession/Conflict`` if the text has another answer, unless `replacing`.
  mutating func record(_ annotation: Annotation, for row: LabeledText, replacing: Bool) throws {
    if isSkipped(row.text) { try unskip(row.text) }
    let locked = try lock()
    defer { withExtendedLifetime(locked) {} }
    let line = file.line(for: row, annotation, kind: kind)
    if let existing = annotations[row.text] {
      guard existing != annotation else { return }
      guard replacing else { throw LabelingSession.Conflict(existing: existing) }
      return try rewrite(locked, without: row.text, adding: line + [UInt8(ascii: "\n")])
    }
    try locked.append(line: line)
    file.entries.append(AnnotationFile.Entry(text: row.text, annotation: annotation))
    annotations[row.text] = annotation
    stamps = currentStamps
    revision += 1
  }

  /// Takes back a text's skip, or else its answer, which it returns.
  mutating func withdraw(_ text: String) throws -> Annotation? {
    guard !isSkipped(text) else {
      try unskip(text)
      return nil
    }
    let locked = try lock()
    guard let annotation = annotations[text] else { return nil }
    try rewrite(locked, without: text, adding: [])
    return annotation
  }

  mutating func skip(_ text: String) throws {
    try changeNotes { $0.skipped.insert(SessionNotes.fingerprint(of: text)) }
  }

  mutating func restoreSkipped() throws { try changeNotes { $0.skipped = [] } }

  mutating func add(labels names: [String]) throws {
    try names.forEach(Annotation.check(name:))
    try changeNotes { notes in
      notes.labels = (notes.labels + names).distinct
    }
  }

  /// Forgets a label's name. It stays for as long as some answer has it.
  mutating func remove(label name: String) throws { try changeNotes { $0.labels.removeAll { $0 == name } } }

  private var currentStamps: [FileStamp?] { [FileStamp(path: path), FileStamp(path: notesPath)] }

  private mutating func unskip(_ text: String) throws {
    try changeNotes { $0.skipped.remove(SessionNotes.fingerprint(of: text)) }
  }

  private mutating func changeNotes(_ change: (inout SessionNotes) -> Void) throws {
    try withExtendedLifetime(try lock()) {
      var changed = notes
      change(&changed)
      guard changed != notes else { return }
      try changed.write(to: notesPath)
      notes = changed
      stamps = currentStamps
      revision += 1
    }
  }

  /// Leaves out the lines of one text, and keeps every other byte.
  private mutating func rewrite(_ locked: LockedFile, without text: String, adding line: [UInt8]) throws {
    var bytes = try locked.contents()
    for entry in try AnnotationFile(bytes, kind: kind, path: path).entries.reversed() where entry.text == text
    {
      bytes.removeSubrange(entry.bytes)
    }
    if let last = bytes.last, last != UInt8(ascii: "\n") { bytes.append(UInt8(ascii: "\n")) }
    try locked.replace(with: bytes + line)
    stamps = nil
  }

  /// Locks the files, and brings this store up to date with them.
  private mutating func lock() throws -> LockedFile {
    let locked = try LockedFile(path: path)
    let current = currentStamps
    guard stamps != current else { return locked }
    let read = try AnnotationFile(locked.contents(), kind: kind, path: path)
    if let line = read.unfinishedLine {
      try locked.cut(at: line.startIndex)
      let text = String(decoding: line, as: UTF8.self).quoted(limit: 2000)
      context.warn("unfinished_line", "\(path): the last line was cut short, and is removed: \(text)")
    }
    // Another session takes back one answer at a time.
    if read.entries.count < entries.count - 1 {
      let change = "it had \(entries.count.counted("answer")), and now has \(read.entries.count.grouped)"
      context.warn("answers_gone", "\(path) was moved or changed by another program: \(change)")
    }
    notes = try SessionNotes(path: notesPath)
    file = read
    annotations = Dictionary(entries.lazy.map { ($0.text, $0.annotation) }) { _, last in last }
    stamps = current
    revision += 1
    return locked
  }
}
