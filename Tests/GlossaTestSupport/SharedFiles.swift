import Glossa

/// The checkout that the tests were built from.
package enum Checkout {
  package static let root = URL(filePath: #filePath)
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()

  package static func url(_ path: String) -> URL { root.appending(path: path) }
}

/// Public corpora and real exports, in a folder named `shared` beside the checkout.
///
/// Mark a test that reads them `.enabled(if: SharedFiles.isPresent)`.
package enum SharedFiles {
  package static let isPresent = FileManager.default.fileExists(atPath: url("formats").path)

  package static func url(_ path: String) -> URL {
    Checkout.root.deletingLastPathComponent().appending(path: "shared/" + path)
  }
}
