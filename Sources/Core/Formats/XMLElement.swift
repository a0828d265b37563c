/// An element of an XML document, without its attributes. A library parses the document.
package struct XMLElement: Sendable {
    package let name: String
    package var text: String = ""
    package var children: [XMLElement] = []

    package init(name: String) { self.name = name }

    subscript(name: String) -> XMLElement? { children.first { $0.name == name } }

    func all(_ name: String) -> [XMLElement] { children.filter { $0.name == name } }
}
