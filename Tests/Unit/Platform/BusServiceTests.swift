import Foundation
import Platform
import TestSupport
import Testing

/// This joins the suite of the other tests that run the main loop.
extension WatchingTests {
    @Test("A bus handler gets its arguments and may answer later; a request that it drops is refused")
    func servingOnARealBus() throws {
        let session = try DesktopSession()
        let bus = try Bus(address: #require(session.environment["DBUS_SESSION_BUS_ADDRESS"]))
        let endpoint = Bus.Endpoint("org.checkem.Test", "/test")
        let introspection = """
            <node><interface name="org.checkem.Test">
            <method name="Echo"><arg type="s"/><arg type="s" direction="out"/></method>
            </interface></node>
            """
        var requests: [Bus.Request] = []
        let service = try bus.serve(endpoint, introspection: introspection) { requests.append($0) }
        #expect(try bus.claim(name: endpoint.name))
        var replies: [String?] = []
        for text in ["dropped", "kept"] {
            bus.send(endpoint.call("Echo", .string(text))) { reply in
                switch reply {
                case .success(let fields): replies.append(fields[0]?.string)
                case .failure(let error): replies.append(error.text)
                }
            }
        }
        MainLoop.run { requests.count == 2 || !replies.isEmpty }
        for request in requests.suffix(1) { request.reply(request.arguments[0] ?? .string("")) }
        requests = []
        withExtendedLifetime((service, session)) { MainLoop.run { replies.count == 2 } }
        #expect(replies == ["kept", "it was not answered"])
    }
}
