import Support

/// How many popups the user is in for.
package enum PopupLoad {
    /// "about 3 popups a day", or "a popup about every 4 days".
    package static func phrase(perDay: Double) -> String {
        if perDay >= 0.95 { return "about \(perDay.rough) popup\(perDay.rough == "1" ? "" : "s") a day" }
        guard perDay > 0 else { return "no popups" }
        let amount = perDay < 0.095 ? "under 0.1" : "about \(perDay.rough)"
        return
            "\(amount) popups a day (one every \(spoken(seconds: Double(LocalCalendar.secondsPerDay) / perDay)))"
    }
}
