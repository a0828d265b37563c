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
