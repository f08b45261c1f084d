import GlossaWorkflows

package typealias ProgressHandler =
  @convention(c) (UnsafeMutableRawPointer?, UnsafePointer<CChar>, Double) -> Void
package typealias NoticeHandler =
  @convention(c) (UnsafeMutableRawPointer?, UnsafePointer<CChar>?, UnsafePointer<CChar>) -> Void

/// `glossa_monitor`. The caller answers for what its context points to being fit for other threads.
final class MonitorHandle: Handle, @unchecked Sendable {
  static let name = "monitor"

  let context: WorkflowContext

  init(onProgress: ProgressHandler?, onNotice: NoticeHandler?, context caller: UnsafeMutableRawPointer?) {
    nonisolated(unsafe) let caller = caller
    let monitor = ProgressMonitor { update in onProgress?(caller, update.stage, update.fraction) }
    guard let onNotice else {
      context = WorkflowContext(monitor: monitor)
      return
    }
    context = WorkflowContext(monitor: monitor) { notice in
      let message = ([notice.message] + notice.places).joined(separator: "\n  ")
      if let kind = notice.warningKind {
        onNotice(caller, kind, message)
      } else {
        onNotice(caller, nil, message)
      }
    }
  }

  /// The context of the monitor at `pointer`, or one that nobody hears.
  static func context(at pointer: UnsafeRawPointer?) -> WorkflowContext {
    at(pointer)?.context ?? WorkflowContext()
  }
}

@_cdecl("glossa_monitor_new")
package func makeMonitor(
  _ onProgress: ProgressHandler?, _ onNotice: NoticeHandler?, _ context: UnsafeMutableRawPointer?
) -> UnsafeMutableRawPointer {
  MonitorHandle(onProgress: onProgress, onNotice: onNotice, context: context).retained
}

@_cdecl("glossa_monitor_cancel")
package func cancelMonitor(_ monitor: UnsafeRawPointer?) {
  MonitorHandle.at(monitor)?.context.monitor.cancel()
}

@_cdecl("glossa_monitor_free")
package func freeMonitor(_ monitor: UnsafeRawPointer?) { MonitorHandle.free(monitor) }
