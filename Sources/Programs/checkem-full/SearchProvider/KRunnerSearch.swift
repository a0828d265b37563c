import Identity
import Platform
import Support

/// KRunner's interface to a search provider.
@MainActor
enum KRunnerSearch {
    private static let interface = "org.kde.krunner1"
    private static let introspection = """
        <node><interface name="\(interface)">
          <method name="Actions"><arg type="a(sss)" direction="out"/></method>
          <method name="Match"><arg type="s"/><arg type="a(sssida{sv})" direction="out"/></method>
          <method name="Run"><arg type="s"/><arg type="s"/></method>
          <method name="Teardown"/>
        </interface></node>
        """
    /// KRunner's rank for our group among others, of 100. An app of the same name still comes first.
    private static let groupRelevance: Int32 = 70

    /// The offer to unlock fits every query, so it comes after all that really match.
    private static let lockedRelevance: Int32 = 0

    static func serve(_ provider: SearchProvider, on bus: Bus) throws(GLibError) -> Subscription {
        let endpoint = Bus.Endpoint(SearchProvider.busName, SearchProvider.path, interface)
        return try bus.serve(endpoint, introspection: introspection) { request in
            let argument = request.arguments[0]?.string ?? ""
            switch request.method {
            case "Actions": request.reply(.array(of: "(sss)", []))
            case "Match":
                request.reply(.array(of: "(sssida{sv})", rows(for: provider.find(argument))))
            case "Run":
                provider.copyCode(id: argument)
                request.reply()
            default: request.reply()
            }
        }
    }

    /// KRunner shows a row's second line only once it is selected, so namesakes differ in the first.
    private static func rows(for results: [SearchResult]) -> [Variant] {
        results.enumerated().map { place, result in
            .tuple([
                .string(result.id), .string(result.line), .string(Product.id),
                .int32(result.unlocks ? lockedRelevance : groupRelevance), .double(1 - Double(place) / 100),
                .dictionary(["subtext": .string(result.line == result.heading ? result.caption : "")]),
            ])
        }
    }
}
