import GlossaWorkflows

/// Where a function leaves its error, if the caller wants it.
package typealias ErrorSlot = UnsafeMutablePointer<UnsafeMutableRawPointer?>?

/// `glossa_error`.
final class ErrorHandle: Handle {
  static let name = "error"

  let kind: CString
  let message: CString
  let file: CString?
  let line: Int

  init(_ error: any Error) {
    let known = error as? GlossaError
    let (kind, message) =
      if let known {
        (Self.kinds[known.kind] ?? "system", known.message.spelled(by: Message.keySpelling))
      } else if let gate = error as? MissedGate {
        ("gate", gate.reasons.joined(separator: "\n"))
      } else if error is CancellationError {
        ("cancelled", "The work was cancelled.")
      } else {
        ("system", String(describing: error))
      }
    self.kind = CString(kind)
    self.message = CString(message)
    file = known?.file.map { CString($0) }
    line = known?.line ?? 0
  }

  private static let kinds: [GlossaError.Kind: String] = [.data: "data", .model: "model", .option: "option"]
}

/// The process in which the library was first used.
private let firstProcess = getpid()

/// Does a function's work, and turns what it throws into a value.
///
/// A process that was forked, as Python's `multiprocessing` does, has none of its parent's worker threads, and
/// Dispatch would wait for them. It does all its work on the calling thread.
func guarded<Value>(_ slot: ErrorSlot, _ body: () throws -> Value) -> Value? {
  slot?.pointee = nil
  do {
    return try getpid() == firstProcess ? body() : withThreadLimit(1, body)
  } catch {
    slot?.pointee = ErrorHandle(error).retained
    return nil
  }
}

@_cdecl("glossa_error_kind")
package func errorKind(_ error: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  ErrorHandle.at(error)?.kind.pointer
}

@_cdecl("glossa_error_message")
package func errorMessage(_ error: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  ErrorHandle.at(error)?.message.pointer
}

@_cdecl("glossa_error_file")
package func errorFile(_ error: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  ErrorHandle.at(error)?.file?.pointer
}

@_cdecl("glossa_error_line")
package func errorLine(_ error: UnsafeRawPointer?) -> Int { ErrorHandle.at(error)?.line ?? 0 }

@_cdecl("glossa_error_free")
package func freeError(_ error: UnsafeRawPointer?) { ErrorHandle.free(error) }
