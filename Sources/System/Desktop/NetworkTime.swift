import Platform
import Support

/// Turns on systemd's network time. The desktop may first ask for an administrator's password.
package func turnOnNetworkTime() throws(Failure) {
    let service = Bus.Endpoint("org.freedesktop.timedate1", "/org/freedesktop/timedate1")
    let bus = try Bus.system()
    do {
        try bus.call(service.call("SetNTP", .bool(true), .bool(true)).startingService().timeout(seconds: 300))
    } catch {
        throw error.failure.at(.cannotTurnOnNetworkTime)
    }
}
