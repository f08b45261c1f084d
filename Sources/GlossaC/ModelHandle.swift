import GlossaWorkflows

/// `glossa_model`.
final class ModelHandle: Handle {
  static let name = "model"

  let model: LoadedModel

  init(_ file: ModelFile) throws { model = try LoadedModel(file) }
}

@_cdecl("glossa_model_load")
package func loadModel(_ path: UnsafePointer<CChar>?, _ error: ErrorSlot) -> UnsafeMutableRawPointer? {
  guarded(error) { try ModelHandle(ModelFile(named: String(cString: given(path, as: "path")))).retained }
}

@_cdecl("glossa_model_load_bytes")
package func loadModel(_ bytes: UnsafePointer<UInt8>?, _ size: Int, _ error: ErrorSlot)
  -> UnsafeMutableRawPointer?
{
  guarded(error) {
    let file = try ModelFile(bytes: StoredArray(copying: buffer(bytes, count: size, as: "model's bytes")))
    return try ModelHandle(file).retained
  }
}

@_cdecl("glossa_model_describe")
package func describeModel(_ model: UnsafeRawPointer?, _ error: ErrorSlot) -> UnsafeMutableRawPointer? {
  guarded(error) { ResultHandle(try JSONOutput(describing: ModelHandle.required(at: model).model)).retained }
}

@_cdecl("glossa_model_save")
package func saveModel(_ model: UnsafeRawPointer?, _ path: UnsafePointer<CChar>?, _ error: ErrorSlot) -> Bool
{
  guarded(error) {
    try ModelHandle.required(at: model).model.save(to: String(cString: given(path, as: "path")))
  } != nil
}

@_cdecl("glossa_model_free")
package func freeModel(_ model: UnsafeRawPointer?) { ModelHandle.free(model) }
