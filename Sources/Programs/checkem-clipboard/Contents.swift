import Glibc
import Support

/// The names that programs have for text, the best first.
private let textTypes = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain", "STRING"]
private let pictureTypes = ["image/png", "image/jpeg"]
/// Klipper, cliphist, CopyQ and others keep what comes with this type and value out of their history.
private let secretMark = (type: "x-kde-passwordManagerHint", value: Array("secret".utf8))
/// A mark that tells our copy from a later copy of the same code, which has its own clearing time.
private let ownerMark = (type: "application/x-checkem-owner", value: Array(String(getpid()).utf8))

extension Selection {
    func offer(secret text: [UInt8]) throws(Failure) {
        var contents = [secretMark.type: secretMark.value, ownerMark.type: ownerMark.value]
        for type in textTypes { contents[type] = text }
        try offer(contents)
    }

    /// Reads the picture if there is one, or else the text.
    func paste() throws(Failure) -> [UInt8] { try read(firstOf: pictureTypes + textTypes, among: types()) }

    /// Whether the clipboard holds `contents`. Blanks and line ends do not count, since a text field drops
    /// some when it is pasted into.
    func holds(_ contents: [UInt8]) throws(Failure) -> Bool {
        func isVisible(_ byte: UInt8) -> Bool { byte > UInt8(ascii: " ") }
        return try paste().lazy.filter(isVisible).elementsEqual(contents.lazy.filter(isVisible))
    }

    /// Whether our code is still on the clipboard. A clipboard manager may have taken over what we offered,
    /// with or without our marks.
    func stillHolds(secret text: [UInt8]) throws(Failure) -> Bool {
        if try isOurs() { return true }
        let offered = try types()
        if offered.contains(ownerMark.type) { return try read(ownerMark.type) == ownerMark.value }
        return try read(firstOf: textTypes, among: offered) == text
    }

    /// Replaces the clipboard with empty text, and gives clipboard managers time to see that. If it were
    /// merely given up, GNOME and Klipper would put back what they last saw on it.
    func clear(then cleared: () throws -> Void = {}) throws {
        try offer(Dictionary(uniqueKeysWithValues: textTypes.map { ($0, []) }))
        try cleared()
        try serve(milliseconds: 3000) { false }
    }

    private func read(firstOf wanted: [String], among offered: [String]) throws(Failure) -> [UInt8] {
        try wanted.first(where: offered.contains).map(read) ?? []
    }
}
