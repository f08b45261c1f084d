import CPages
import GlossaWorkflows

/// One of the pages' files, which are kept in Sources/CPages/Files and linked into the program.
struct PageFile {
  var text: String
  private let type: String

  private static let types = [
    "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8", "json": "application/json",
  ]

  /// A page runs only its own scripts, talks only to its own server, and cannot be framed by another.
  private static let policy = """
    default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'
    """

  init?(named name: String) {
    let ending = name.split(separator: ".").last.map(String.init) ?? ""
    guard let type = Self.types[ending], let start = glossa_page_file(name) else { return nil }
    self.type = type
    text = String(cString: start)
  }

  var response: HTTPResponse {
    var response = HTTPResponse(body: Array(text.utf8), type: type)
    response.headers = ["Content-Security-Policy": Self.policy, "Referrer-Policy": "same-origin"]
    return response
  }
}
