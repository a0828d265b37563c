import CLinux
import Glibc
import Support

extension LocalCalendar {
    /// The machine's time zone as it is set now. Ask again after it changes.
    package static func system() -> LocalCalendar {
        tzset()
        return LocalCalendar { time in
            var time = time
            var fields = tm()
            return localtime_r(&time, &fields) == nil ? 0 : fields.tm_gmtoff
        }
    }

}

/// The `strftime` pattern for a time of day on this desktop. GNOME has a setting, and others go by the locale.
package var timeOfDayPattern: Message {
    let setting =
        currentDesktops.contains("GNOME")
        ? DesktopSettings(schema: "org.gnome.desktop.interface")?["clock-format"]?.string : nil
    let localPattern = String(cString: nl_langinfo(nl_item(T_FMT)))
    let hasTwelveHours =
        setting.map { $0 == "12h" } ?? ["%r", "%I", "%l"].contains { localPattern.firstRange(of: $0) != nil }
    // Translators: these are times of day, as patterns of strftime.
    return hasTwelveHours ? "%-I:%M %p" : "%H:%M"
}
