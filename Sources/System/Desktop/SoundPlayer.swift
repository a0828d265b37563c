import Platform

/// For notification servers that play no sounds themselves.
package enum SoundPlayer {
    /// The command that plays the popup's sound, if this desktop has a player.
    package static var command: [String]? {
        if let player = Paths.program("canberra-gtk-play") {
            return [player, "--id", Notification.soundName]
        }
        guard let file = Paths.sharedData("sounds/freedesktop/stereo/\(Notification.soundName).oga") else {
            return nil
        }
        return ["paplay", "pw-play"].lazy.compactMap(Paths.program).first.map { [$0, file] }
    }

    /// Stays silent under Do Not Disturb, where the server tells of it: KDE's way, or dunst's.
    @MainActor
    static func play(unlessHushedOn bus: Bus) {
        guard let command else { return }
        let server = Notifier.endpoint
        bus.send(server.get("Inhibited")) { inhibited in
            bus.send(Bus.Endpoint(server.name, server.path, "org.dunstproject.cmd0").get("paused")) {
                paused in
                if ![inhibited, paused].contains(where: { (try? $0.get()[0]?.bool) == true }) {
                    Launcher.launch(command)
                }
            }
        }
    }
}
