@_exported import GlossaCorpora
