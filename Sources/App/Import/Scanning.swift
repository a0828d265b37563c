import Accounts
import CGLib
import Formats
import Helpers
import Platform
import Support

/// What a camera has seen so far.
package struct CameraProgress: Sendable {
    package let found: ImportedAccounts?
    /// Of its latest frame.
    package let preview: CameraPreview
}

/// Accounts from QR codes. Each call blocks, on any thread, and gives at least one account or says why not.
extension ImportedAccounts {
    /// How long the camera waits for a code that it has not seen before, in seconds.
    private static let cameraPatience = 60

    package init(picture bytes: [UInt8]) throws(Failure) {
        try self.init(scanned: QRHelper.ask(.read, input: bytes).codes)
    }

    /// The desktop may first ask the user's permission, which GNOME does only for the window in front. So
    /// a window stays for a first look, and is told to `makeRoom` for a second if that finds no account.
    package static func onScreen(makeRoom: (() -> Void)? = nil) throws(Failure) -> ImportedAccounts {
        let codes = try QRHelper.ask(.screen).codes
        do {
            return try ImportedAccounts(scanned: codes)
        } catch {
            guard let makeRoom else { throw error }
            makeRoom()
            return try onScreen()
        }
    }

    /// Watches until it has an account, or every part of a transfer. After each frame `keepWatching` is
    /// told what has been found so far; if it says no, or nothing new comes, that is the result.
    /// Without a `device` it takes the first camera that works.
    package static func fromCamera(
        _ device: String? = nil, keepWatching: (CameraProgress) -> Bool = { _ in true }
    )
        throws(Failure) -> ImportedAccounts
    {
        var seen: [String] = []
        var found: ImportedAccounts?
        var lastNews = g_get_monotonic_time()
        try QRHelper.watch(device) { codes, preview in
            let news = codes.filter { !seen.contains($0) }
            if !news.isEmpty {
                seen += news
                // A poster in the background is no reason to stop; the last line reports it if need be.
                found = try? ImportedAccounts(scanned: seen)
                lastNews = g_get_monotonic_time()
            }
            let isWhole = found?.missingParts.isEmpty == true
            let hasPatience = g_get_monotonic_time() - lastNews < cameraPatience * 1_000_000
            return !isWhole && hasPatience && keepWatching(CameraProgress(found: found, preview: preview))
        }
        return try ImportedAccounts(scanned: seen)
    }
}

extension QRHelper.Reply {
    fileprivate var codes: [String] {
        get throws(Failure) {
            guard case .codes(let codes) = self else { throw QRHelper.misunderstood }
            return codes
        }
    }
}

extension [UInt8] {
    /// Whether it starts as an image file does. Whether a loader is installed is another matter.
    package var isPicture: Bool {
        let signatures: [[UInt8]] = [
            [0x89, 0x50, 0x4E, 0x47], [0xFF, 0xD8, 0xFF], [0x49, 0x49, 0x2A, 0], [0x4D, 0x4D, 0, 0x2A],
        ]
        let marks = [(0, "GIF8"), (8, "WEBP"), (4, "ftyp"), (0, "P4\n"), (0, "P5\n"), (0, "P6\n")]
        let head = String(decoding: prefix(1024), as: UTF8.self).trimmed
        return signatures.contains(where: starts) || marks.contains { dropFirst($0).starts(with: $1.utf8) }
            || starts(with: "BM".utf8) && dropFirst(6).starts(with: [0, 0, 0, 0])
            || ["<svg", "<?xml", "<!DOCTYPE svg"].contains(where: head.hasPrefix) && head.contains("<svg")
    }
}
