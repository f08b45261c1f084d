/// A part of a model as its file holds it: settings, arrays of numbers, and parts of its own.
///
/// A kind names one layout and one behaviour for ever. A part that must be read or run differently gets a
/// new kind, which an older reader refuses by name.
package struct ModelComponent: Sendable {
  package var kind: String
  package var settings: JSONValue
  package var sections: [String: StoredArray<UInt8>]
  package var children: [String: ModelComponent]

  package init(
    kind: String, json settings: JSONValue = [:], sections: [String: StoredArray<UInt8>] = [:],
    children: [String: ModelComponent] = [:]
  ) {
    self.kind = kind
    self.settings = settings
    self.sections = sections
    self.children = children
  }

  /// Settings that JSON cannot hold, such as a NaN, make a component that fails to load.
  package init(
    kind: String, settings: some Encodable, sections: [String: StoredArray<UInt8>] = [:],
    children: [String: ModelComponent] = [:]
  ) {
    self.init(
      kind: kind, json: (try? JSONValue(encoding: settings)) ?? .null, sections: sections, children: children)
  }

  /// The kinds of this component and of all that it holds, which are what a reader must know.
  package var kinds: Set<String> { children.values.reduce([kind]) { $0.union($1.kinds) } }

  package var byteCount: Int {
    sections.values.reduce(0) { $0 + $1.count } + children.values.reduce(0) { $0 + $1.byteCount }
  }

  package func expect(kind expected: String) throws {
    guard kind == expected else { throw unknownKind }
  }

  /// The error for a component that this version cannot run.
  package var unknownKind: GlossaError { .unknownKinds([kind]) }

  /// Checks the kind, and decodes the settings.
  package func settings<Settings: Decodable>(ofKind expected: String) throws -> Settings {
    try expect(kind: expected)
    do { return try settings.decoded() } catch { throw damaged("its settings are unreadable") }
  }

  package func section<Element>(_ name: String, count: Int? = nil) throws -> StoredArray<Element> {
    guard let array = sections[name]?.reinterpreted(as: Element.self), array.count == count ?? array.count
    else {
      throw damaged("its section \(name.quoted()) is missing or has the wrong size")
    }
    return array
  }

  package func child(named name: String) throws -> ModelComponent {
    guard let child = children[name] else { throw damaged("it lacks its \(name.quoted())") }
    return child
  }

  package func child<Part: StoredComponent>(_ name: String, as type: Part.Type = Part.self) throws -> Part {
    try Part(component: child(named: name))
  }

  /// Throws unless `condition` holds. `problem` speaks of the component as "it".
  package func require(_ condition: Bool, _ problem: @autoclosure () -> String) throws {
    if !condition { throw damaged(problem()) }
  }

  package func damaged(_ problem: String) -> GlossaError {
    .damagedModel("in its \(kind.quoted()) part, \(problem)")
  }
}

/// A part of a model that a file can hold.
package protocol StoredComponent {
  /// Checks everything that running relies on, since a file may hold anything.
  init(component: ModelComponent) throws
  var component: ModelComponent { get }
}

extension GlossaError {
  package static func damagedModel(_ problem: String) -> GlossaError {
    GlossaError(
      "the model file is damaged: \(problem)", remedy: "Copy it again from its source, or train it again.",
      kind: .model)
  }
}
