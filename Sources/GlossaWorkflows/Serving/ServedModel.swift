/// A model that stays loaded under a name, and follows its file when that is replaced.
package final class ServedModel: Sendable {
  /// What one state of the file held. A request keeps the version that it started with.
  package final class Version: Sendable {
    package let file: ModelFile
    /// What `inspect` says of it.
    package let description: JSONValue
    let model: LoadedModel
    let hasEncoder: Bool

    /// The file is copied, since a mapped one could be cut short under the model.
    init(path: String) throws {
      file = try ModelFile(named: path)
      model = try LoadedModel(file)
      description = try JSONValue(parsing: ModelDescription(file, featureCount: nil).json)
      hasEncoder = description["encoder"] != nil
    }
  }

  /// How often a new file was loaded, and how often one was refused.
  package struct ReloadCounts: Sendable {
    package var loaded = 0
    package var failed = 0
  }

  private struct State {
    var version: Version
    /// The state of the file that was last loaded or refused.
    var tried: FileStamp?
    /// Its state at the last look.
    var seen: FileStamp?
    var reloads = ReloadCounts()
  }

  package let name: String
  let path: String
  private let state: Locked<State>

  /// - Parameter argument: A path, `builtin:NAME`, or either after `NAME=`. The name is otherwise the file's.
  init(_ argument: String) throws {
    let parts = argument.split(separator: "=", maxSplits: 1).map(String.init)
    if parts.count == 2, !parts[0].contains("/"), FileStamp(path: argument) == nil {
      name = parts[0]
      path = parts[1]
    } else {
      let stem = URL(filePath: argument).deletingPathExtension().lastPathComponent
      name = String(stem.trimmingPrefix(BuiltinModel.prefix))
      path = argument
    }
    let stamp = FileStamp(path: path)
    state = Locked(State(version: try Version(path: path), tried: stamp, seen: stamp))
  }

  package var current: Version { state.withLock { $0.version } }

  package var reloads: ReloadCounts { state.withLock { $0.reloads } }

  /// Loads the file if it has changed, and has stayed the same since the last call, as one that is still being
  /// copied has not. If it cannot be loaded, the model stays as it is.
  func reloadIfChanged(in context: SharedContext) {
    let stamp = FileStamp(path: path)
    let isDue = state.withLock { state in
      defer { state.seen = stamp }
      guard stamp == state.seen, stamp != state.tried else { return false }
      state.tried = stamp
      return true
    }
    guard isDue else { return }
    do {
      let version = try Version(path: path)
      state.withLock { state in
        state.version = version
        state.reloads.loaded += 1
      }
      context.note(
        "Loaded \(path) again: \(version.file.kind.withArticle), fingerprint \(version.file.fingerprint).")
    } catch {
      state.withLock { $0.reloads.failed += 1 }
      let reason = (error as? GlossaError)?.message ?? Message(text: "\(path): \(error).")
      context.warn("reload_failed", "\(reason) The model that was loaded before stays in service.")
    }
  }
}
