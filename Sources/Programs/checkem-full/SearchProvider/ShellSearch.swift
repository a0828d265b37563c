import Desktop
import Platform
import Support

/// GNOME Shell's interface to a search provider.
@MainActor
enum ShellSearch {
    private static let interface = "org.gnome.Shell.SearchProvider2"
    private static let introspection = """
        <node><interface name="\(interface)">
          <method name="GetInitialResultSet"><arg type="as"/><arg type="as" direction="out"/></method>
          <method name="GetSubsearchResultSet"><arg type="as"/><arg type="as"/><arg type="as" direction="out"/></method>
          <method name="GetResultMetas"><arg type="as"/><arg type="aa{sv}" direction="out"/></method>
          <method name="ActivateResult"><arg type="s"/><arg type="as"/><arg type="u"/></method>
          <method name="LaunchSearch"><arg type="as"/><arg type="u"/></method>
        </interface></node>
        """

    static func serve(_ provider: SearchProvider, on bus: Bus) throws(GLibError) -> Subscription {
        let endpoint = Bus.Endpoint(SearchProvider.busName, SearchProvider.path, interface)
        return try bus.serve(endpoint, introspection: introspection) { request in
            let lastList = request.arguments.children.last?.children.compactMap(\.string) ?? []
            switch request.method {
            case "GetInitialResultSet", "GetSubsearchResultSet":
                let found = provider.find(lastList.joined(separator: " "))
                request.reply(.array(of: "s", found.map { .string($0.id) }))
            case "GetResultMetas":
                request.reply(.array(of: "a{sv}", lastList.map { row(id: $0, provider.result(id: $0)) }))
            case "ActivateResult":
                request.arguments[0]?.string.map(provider.copyCode)
                request.reply()
            default:
                if let window = Paths.ownProgram("checkem-gtk") { Launcher.launch([window]) }
                request.reply()
            }
        }
    }

    /// The shell wants a row for every id, even one whose account has just gone.
    private static func row(id: String, _ result: SearchResult?) -> Variant {
        .dictionary([
            "id": .string(id), "name": .string(result?.heading ?? "No longer available"),
            "description": .string(result?.caption ?? ""),
        ])
    }

}
