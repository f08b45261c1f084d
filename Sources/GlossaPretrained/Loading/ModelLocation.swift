import Glossa

/// Where a name or a path leads. A path that exists comes before a name on the hub.
enum ModelLocation {
  case hub(HubName)
  case folder(URL)
  case file(URL)

  private static let fileEndings = [".txt", ".vec", ".bin", ".gz", ".zip", ".glossa", ".safetensors"]

  init?(_ nameOrPath: String) {
    if access(nameOrPath, F_OK) == 0 {
      self.init(URL(filePath: nameOrPath))
    } else if !Self.fileEndings.contains(where: nameOrPath.hasSuffix), let name = HubName(nameOrPath) {
      self = .hub(name)
    } else {
      return nil
    }
  }

  init(_ url: URL) {
    var status = stat()
    self = stat(url.path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR ? .folder(url) : .file(url)
  }
}
