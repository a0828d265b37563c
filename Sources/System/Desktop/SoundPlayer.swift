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

    /// Stays silent under Do Not Disturb, where the server tells of it.
    @MainActor
    static func play(unlessHushedOn bus: Bus) {
        guard let command else { return }
        var unanswered = doNotDisturbQuestions.count
        var isHushed = false
        for question in doNotDisturbQuestions {
            bus.send(question.timeout(seconds: 2)) { reply in
                // A server knows one of these at most, and the rest are errors.
                if let answer = try? reply.get()[0], saysDoNotDisturb(answer) { isHushed = true }
                unanswered -= 1
                if unanswered == 0 && !isHushed { Launcher.launch(command) }
            }
        }
    }

    /// There is no standard. These are the ways of Plasma, dunst, mako and swaync.
    private static var doNotDisturbQuestions: [Bus.Call] {
        let server = Notifier.endpoint
        return [
            server.get("Inhibited"),
            Bus.Endpoint(server.name, server.path, "org.dunstproject.cmd0").get("paused"),
            Bus.Endpoint(server.name, "/fr/emersion/Mako", "fr.emersion.Mako").call("ListModes"),
            Bus.Endpoint("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc").call("GetDnd"),
        ]
    }

    /// mako lists its modes, which the user names. These are the usual names, the first from its manual.
    private static func saysDoNotDisturb(_ answer: Variant) -> Bool {
        let quietModes = ["donotdisturb", "dnd", "silent"]
        let modes = answer.children.compactMap { $0.string?.lowercased().filter(\.isLetter) }
        return answer.bool == true || modes.contains(where: quietModes.contains)
    }
}
