// The one place that chooses between systems' libraries. FoundationEssentials starts faster than
// Foundation and links 44 MB smaller; Apple's systems have only the whole.
#if canImport(FoundationEssentials)
  @_exported import FoundationEssentials
#else
  @_exported import Foundation
#endif

#if canImport(Glibc)
  @_exported import Glibc
#elseif canImport(Musl)
  @_exported import Musl
#endif
