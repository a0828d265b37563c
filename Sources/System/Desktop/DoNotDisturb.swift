import Platform

/// The notification server's Do Not Disturb.
package enum DoNotDisturb {
    /// Asks whether it is on. The answer is nil if the server does not tell.
    @MainActor
    package static func ask(on bus: Bus, answered: @escaping @MainActor (Bool?) -> Void) {
        var unanswered = questions.count
        var isOn: Bool?
        for question in questions {
            bus.send(question.timeout(seconds: 2)) { reply in
                // A server knows one of these at most, and the rest are errors.
                if let answer = try? reply.get()[0] { isOn = isOn == true || saysYes(answer) }
                unanswered -= 1
                if unanswered == 0 { answered(isOn) }
            }
        }
    }

    /// The calls that ask Plasma, dunst, mako and swaync. There is no standard one.
    private static var questions: [Bus.Call] {
        let server = Notifier.endpoint
        return [
            server.get("Inhibited"),
            Bus.Endpoint(server.name, server.path, "org.dunstproject.cmd0").get("paused"),
            Bus.Endpoint(server.name, "/fr/emersion/Mako", "fr.emersion.Mako").call("ListModes"),
            Bus.Endpoint("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc").call("GetDnd"),
        ]
    }

    /// Whether an answer means that it is on. mako lists modes that the user names, so this looks for the
    /// usual names, the first of which is from its manual.
    private static func saysYes(_ answer: Variant) -> Bool {
        let quietModes = ["donotdisturb", "dnd", "silent"]
        let modes = answer.children.compactMap { $0.string?.lowercased().filter(\.isLetter) }
        return answer.bool == true || modes.contains(where: quietModes.contains)
    }

}
