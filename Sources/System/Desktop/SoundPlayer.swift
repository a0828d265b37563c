import Platform

/// Plays the popup's sound for notification servers that cannot.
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

    /// Plays the sound, unless the server reports Do Not Disturb.
    @MainActor
    static func play(unlessSilencedOn bus: Bus) {
        guard let command else { return }
        DoNotDisturb.ask(on: bus) { if $0 != true { Launcher.launch(command) } }
    }

}
