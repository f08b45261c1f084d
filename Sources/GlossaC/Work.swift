import GlossaImporters
import GlossaWorkflows

@_cdecl("glossa_predict")
package func predict(
  _ model: UnsafeRawPointer?, _ text: UnsafePointer<CChar>?, _ options: UnsafePointer<CChar>?,
  _ error: ErrorSlot
) -> UnsafeMutableRawPointer? {
  predict(model, [text], nil, 1, options, nil, error)
}

@_cdecl("glossa_predict_batch")
package func predict(
  _ model: UnsafeRawPointer?, _ texts: UnsafePointer<UnsafePointer<CChar>?>?, _ sizes: UnsafePointer<Int>?,
  _ count: Int, _ options: UnsafePointer<CChar>?, _ monitor: UnsafeRawPointer?, _ error: ErrorSlot
) -> UnsafeMutableRawPointer? {
  guarded(error) {
    let strings = try buffer(texts, count: count, as: "list of texts").enumerated().map { index, text in
      let size = try sizes?[index] ?? strlen(given(text, as: "text at \(index)"))
      let bytes = UnsafeRawBufferPointer(try buffer(text, count: size, as: "text"))
      return String(decoding: bytes, as: UTF8.self)
    }
    let request = try JSONRequest(
      predicting: strings, with: ModelHandle.required(at: model).model,
      options: options.map { String(cString: $0) })
    return ResultHandle(try request.run(in: MonitorHandle.context(at: monitor))).retained
  }
}

@_cdecl("glossa_run")
package func run(_ request: UnsafePointer<CChar>?, _ monitor: UnsafeRawPointer?, _ error: ErrorSlot)
  -> UnsafeMutableRawPointer?
{
  guarded(error) {
    var reading = ReadingOptions()
    reading.addImporters()
    let request = try JSONRequest(String(cString: given(request, as: "request")), reading: reading)
    return ResultHandle(try request.run(in: MonitorHandle.context(at: monitor))).retained
  }
}
