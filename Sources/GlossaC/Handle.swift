import GlossaWorkflows

/// An object that C holds by an opaque pointer, from the call that returns it to the one that frees it.
protocol Handle: AnyObject, Sendable {
  /// What messages call it.
  static var name: String { get }
}

extension Handle {
  /// A pointer that keeps this object alive until it is freed.
  var retained: UnsafeMutableRawPointer { Unmanaged.passRetained(self).toOpaque() }

  static func at(_ pointer: UnsafeRawPointer?) -> Self? {
    pointer.map { Unmanaged<Self>.fromOpaque($0).takeUnretainedValue() }
  }

  static func required(at pointer: UnsafeRawPointer?) throws -> Self { try given(at(pointer), as: name) }

  static func free(_ pointer: UnsafeRawPointer?) {
    if let pointer { Unmanaged<Self>.fromOpaque(pointer).release() }
  }
}

/// An argument that may not be NULL.
func given<Value>(_ value: Value?, as name: String) throws -> Value {
  guard let value else { throw GlossaError("the \(name) is NULL", kind: .option) }
  return value
}

/// An array that C passes, which may be NULL only if it is empty.
func buffer<Element>(_ start: UnsafePointer<Element>?, count: Int, as name: String) throws
  -> UnsafeBufferPointer<Element>
{
  // Swift reads a `size_t` as signed.
  guard count >= 0 else { throw GlossaError("the size of the \(name) is impossibly large", kind: .option) }
  return UnsafeBufferPointer(start: count == 0 ? nil : try given(start, as: name), count: count)
}

/// Bytes that end in a null character, at an address that holds for as long as this object lives.
final class CString: @unchecked Sendable {
  let pointer: UnsafePointer<CChar>

  init(_ bytes: some Collection<UInt8>) {
    let copy = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: bytes.count + 1)
    copy[copy.initialize(fromContentsOf: bytes)] = 0
    pointer = UnsafeRawPointer(copy.baseAddress.unsafelyUnwrapped).assumingMemoryBound(to: CChar.self)
  }

  convenience init(_ text: String) { self.init(text.utf8) }

  deinit { pointer.deallocate() }
}

private let version = CString(Release.version)

@_cdecl("glossa_version")
package func libraryVersion() -> UnsafePointer<CChar> { version.pointer }
