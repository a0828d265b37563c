import Platform
import Support

/// What the daemon offers on the session bus. It tells counts, and never anything about one GET.
package enum DaemonInterface {
    package static let endpoint: Bus.Endpoint = Bus.Endpoint("org.checkem.Daemon", "/org/checkem/Daemon")

    package static let introspection: String = """
        <node>
          <interface name="\(endpoint.interface)">
            <method name="Status"><arg name="status" type="a{sv}" direction="out"/></method>
            <method name="Reload"/>
            <method name="TellOfPhone"><arg name="report" type="s" direction="in"/></method>
          </interface>
        </node>
        """

    /// Has the daemon show the news of a catch-up that it did not start. Returns false if it is not running.
    package static func tellOfPhone(_ report: some Encodable) throws -> Bool {
        let bus = try Bus.session()
        guard try bus.owner(of: endpoint.name) != nil else { return false }
        let text = try JSON.encode(report, style: .line)
        try bus.call(endpoint.call("TellOfPhone", .string(text)).timeout(seconds: 5))
        return true
    }

    /// Nil if the daemon is not running.
    package static func status(on bus: Bus) throws(Failure) -> DaemonStatus? {
        do {
            guard try bus.owner(of: endpoint.name) != nil else { return nil }
            return try bus.call(endpoint.call("Status").timeout(seconds: 5))[0].map(DaemonStatus.init)
        } catch {
            throw error.failure.at(.daemonSilent)
        }
    }
}
