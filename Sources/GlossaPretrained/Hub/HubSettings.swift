import Glossa

/// Where Hugging Face's hub and its cache are, read from the variables that its own clients read.
struct HubSettings {
  let environment: [String: String]
  /// The seconds before a failed request is first tried again. Each later pause is twice the one before.
  var firstPause = 0.5

  init(environment: [String: String] = ProcessInfo.processInfo.environment) { self.environment = environment }

  /// The hub's address, with no slash at its end.
  var endpoint: String {
    var address = variable("HF_ENDPOINT") ?? "https://huggingface.co"
    while address.hasSuffix("/") { address.removeLast() }
    return address
  }

  /// The variable that forbids asking the hub, if one does.
  var offlineVariable: String? {
    let name = ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"].first { variable($0) != nil }
    return name.flatMap { isOn($0) ? $0 : nil }
  }

  /// The folder that holds a folder for each model.
  var cache: String {
    expanded(variable("HF_HUB_CACHE") ?? variable("HUGGINGFACE_HUB_CACHE") ?? home + "/hub")
  }

  /// The user's access token: a variable's, or else the one that the hub's own tools saved.
  var token: String? {
    if isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") { return nil }
    let text = variable("HF_TOKEN") ?? variable("HUGGING_FACE_HUB_TOKEN") ?? savedToken ?? ""
    let token = text.filter { !$0.isNewline }[...].trimmed
    return token.isEmpty ? nil : String(token)
  }

  private var savedToken: String? {
    let bytes = try? MappedFile.bytes(at: expanded(variable("HF_TOKEN_PATH") ?? home + "/token"))
    return bytes.map { String(decoding: $0, as: UTF8.self) }
  }

  private var home: String {
    variable("HF_HOME") ?? (variable("XDG_CACHE_HOME") ?? "~/.cache") + "/huggingface"
  }

  /// The path with a leading `~`, and any folder that is written `$NAME` or `${NAME}`, filled in.
  private func expanded(_ path: String) -> String {
    var parts = path.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    if parts[0] == "~" { parts[0] = variable("HOME") ?? URL.homeDirectory.path }
    for index in parts.indices where parts[index].hasPrefix("$") {
      parts[index] = environment[parts[index].filter { !"${}".contains($0) }] ?? parts[index]
    }
    return parts.joined(separator: "/")
  }

  private func isOn(_ name: String) -> Bool {
    ["1", "true", "yes", "on"].contains(variable(name)?.lowercased() ?? "")
  }

  private func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
}
