/// Why something could not be done: the problem, where it is, and the way out.
public struct GlossaError: Error, Sendable, Equatable {
  /// What is at fault. Later versions may add kinds.
  public struct Kind: Sendable, Hashable {
    private let name: String

    /// The examples or texts.
    public static let data = Kind(name: "data")
    /// A model file or a pretrained encoder.
    public static let model = Kind(name: "model")
    /// An option that cannot be honoured whatever the data.
    public static let option = Kind(name: "option")
    /// The file system or the network.
    public static let system = Kind(name: "system")
  }

  /// What is at fault.
  public package(set) var kind: Kind
  /// What is wrong, as a clause with no capital and no full stop.
  public package(set) var problem: String {
    get { cause.description }
    set { cause = Message(text: newValue) }
  }
  /// What to do about it, as a sentence.
  public package(set) var remedy: String? {
    get { advice?.description }
    set { advice = newValue.map(Message.init(text:)) }
  }
  /// The settings that the remedy names, as the library's types name them, such as `labelColumn`.
  public var settings: [String] { advice?.settings ?? [] }
  /// The file at fault, as the caller named it.
  public package(set) var file: String?
  /// The line in `file`, counted from 1.
  public package(set) var line: Int?

  /// The problem, before a front end has spelled its settings.
  private var cause: Message
  /// The remedy, before a front end has spelled its settings.
  package var advice: Message?

  package init(
    _ problem: String, remedy: Message? = nil, file: String? = nil, line: Int? = nil, kind: Kind = .data
  ) {
    self.kind = kind
    cause = Message(text: problem)
    self.advice = remedy
    self.file = file
    self.line = line
  }

  /// An error whose problem names settings too.
  package init(cause: Message, remedy: Message? = nil, kind: Kind) {
    self.init("", remedy: remedy, kind: kind)
    self.cause = cause
  }

  /// An error whose remedy is a plain string, and so names no setting.
  @_disfavoredOverload
  package init(_ problem: String, remedy: String?, file: String? = nil, line: Int? = nil, kind: Kind = .data)
  {
    self.init(problem, remedy: remedy.map(Message.init(text:)), file: file, line: line, kind: kind)
  }

  /// A failed system call, such as `cannot("read", path)`.
  package static func cannot(_ verb: String, _ path: String, code: Int32 = errno) -> GlossaError {
    let remedy: String? =
      switch code {
      case ENOENT, ENOTDIR: verb == "write" ? "Create its folder first." : "Check the path."
      case EACCES, EPERM, EROFS: "Check its permissions, or choose another path."
      case EISDIR: "Name a file instead."
      case ENOSPC, EDQUOT, EFBIG: "Free some space, or choose another disk."
      case ELOOP: "Remove the link that leads to itself."
      default: nil
      }
    let reason = String(cString: strerror(code)).lowercased()
    return GlossaError("cannot \(verb) it: \(reason)", remedy: remedy, file: path, kind: .system)
  }

  /// This error with a place, unless it has one already.
  package func located(file: String?, line: Int? = nil) -> GlossaError {
    var error = self
    error.file = self.file ?? file
    error.line = self.line ?? line
    return error
  }
}

extension GlossaError: CustomStringConvertible, LocalizedError {
  /// The whole message: `file:line: problem. Remedy.`
  public var description: String { message.description }

  /// The whole message, before a front end has spelled its settings.
  package var message: Message {
    let place = file.map { $0 + (line.map { ":\($0)" } ?? "") } ?? line.map { "line \($0)" }
    let start = Message(text: place.map { "\($0): " } ?? "") + cause + "."
    return advice.map { "\(start) \($0)" } ?? start
  }

  /// The same text as `description`.
  public var errorDescription: String? { description }
}
