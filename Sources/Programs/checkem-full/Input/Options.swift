import Arguments
import Names
import Platform
import Support

extension Option {
    static let json = Option("json", "print one JSON document")
    static let autotype = Option("autotype", "type the code into the window that has the focus")
    static let at = Option("at", value: "TIME", "use this time instead of now")
}

extension Operand {
    static let query = Operand("QUERY", .many, .account)
    static let optionalQuery = Operand("QUERY", .any, .account)
}

extension Invocation {
    /// A QUERY's words; nil if there are none.
    var query: String? { operands.isEmpty ? nil : operands.joined(separator: " ") }

    /// In Unix seconds.
    func time(_ option: Option) throws(Misuse) -> Int? {
        guard let text = value(option) else { return nil }
        guard let time = LocalCalendar.system().time(from: text) else {
            throw Misuse(
                "\(text.quotedUnlessKey ?? "that") is not a time from 1970 to 9999",
                hint: "write it as 2027-03-14, \"2027-03-14 15:09\", 2027-03-14T15:09:26Z or @1805036966")
        }
        return time
    }
}
