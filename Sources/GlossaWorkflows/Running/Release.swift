/// What every front end says of itself.
package enum Release {
  /// The Makefile and the Python package read this line too.
  package static let version = "1.1.0"
}
