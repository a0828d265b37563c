import CGLib

extension Bus.Endpoint {
    /// One of the desktop portal's interfaces, such as "Screenshot".
    package static func portal(_ interface: String, at path: String = "/org/freedesktop/portal/desktop")
        -> Bus.Endpoint
    {
        Bus.Endpoint("org.freedesktop.portal.Desktop", path, "org.freedesktop.portal.\(interface)")
    }
}

extension Variant {
    /// A random token, such as a portal's `handle_token`.
    package static func portalToken() -> Variant { .string("checkem\(g_random_int())") }
}

package enum PortalResponse {
    case done(results: Variant)
    case cancelled
    /// The portal does not tell "Deny" from a failure.
    case deniedOrFailed
    case unanswered
}

extension Bus {
    /// Calls a portal's method that may ask the user, and runs the main loop until its response comes.
    @MainActor
    package func request(_ call: Call, seconds: Int) throws(GLibError) -> PortalResponse {
        let portal = call.endpoint.name
        // The request's path is known only once it has been made, so every response is kept.
        var answers: [String: Variant] = [:]
        var outcome: Result<PortalResponse, GLibError>?
        let responses = subscribe(
            sender: portal, interface: "org.freedesktop.portal.Request", member: "Response"
        ) {
            answers[$0.path] = $0.arguments
        }
        let departure = watch(name: portal) { isOwned in
            if !isOwned { outcome = outcome ?? .failure(GLibError(.portalQuit)) }
        }
        guard let path = try self.call(call.startingService())[0]?.objectPath else {
            throw GLibError(.portalMisunderstood)
        }
        let limit = MainLoop.after(milliseconds: seconds * 1000) {
            send(Endpoint.portal("Request", at: path).call("Close")) { _ in
                outcome = outcome ?? .success(.unanswered)
            }
        }
        withExtendedLifetime((responses, departure, limit)) {
            MainLoop.run { outcome != nil || answers[path] != nil }
        }
        if let answer = answers[path] { return PortalResponse(answer) }
        return try outcome?.get() ?? .unanswered
    }
}

extension PortalResponse {
    fileprivate init(_ arguments: Variant) {
        switch arguments[0]?.int {
        case 0: self = .done(results: arguments[1] ?? .dictionary([:]))
        case 1: self = .cancelled
        default: self = .deniedOrFailed
        }
    }
}
