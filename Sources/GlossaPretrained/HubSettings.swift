import Glossa

/// Where Hugging Face's hub and its cache are, read from the variables that its own clients read.
struct HubSettings {
  let environment: [String: String]

  init(environment: [String: String] = ProcessInfo.processInfo.environment) { self.environment = environment }

  /// The hub's address, with no slash at its end.
  var endpoint: String {
    let address = variable("HF_ENDPOINT") ?? "https://huggingface.co"
    return address.hasSuffix("/") ? String(address.dropLast()) : address
  }

  var isOffline: Bool {
    variable("HF_HUB_OFFLINE").map { ["1", "true", "yes", "on"].contains($0.lowercased()) } ?? false
  }

  /// The folder that holds a folder for each model.
  var cache: String {
    let home = variable("HOME") ?? URL.homeDirectory.path
    let caches = variable("XDG_CACHE_HOME") ?? home + "/.cache"
    let path = variable("HF_HUB_CACHE") ?? (variable("HF_HOME") ?? caches + "/huggingface") + "/hub"
    return path.hasPrefix("~/") ? home + path.dropFirst() : path
  }

  private func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
}
