import Glossa
import GlossaDiscovery
import GlossaTestSupport
import GlossaTraining

extension TextPool {
  /// A pool that ``Themes`` embeds, with nothing kept on disk.
  static func embedded(_ texts: [String]) throws -> TextPool {
    let pool = TextPool(texts, encoder: CachedEncoder(try Themes.encoder(), cache: nil))
    try pool.embedAll()
    return pool
  }
}
