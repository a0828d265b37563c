import CGLib
import Formats
import Helpers
import Platform
import Support

/// What a camera has seen so far.
package struct CameraProgress: Sendable {
    package let found: ImportedAccounts?
    /// A small picture of the latest frame.
    package let preview: CameraPreview
}

/// Accounts from QR codes. Each call blocks, on any thread, and gives at least one account or says why not.
extension ImportedAccounts {
    /// How long the camera waits for a code that it has not seen before, in seconds.
    private static let cameraTimeout = 60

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
                // A stray QR code, such as a poster's, does not stop the scan. It is reported at the end if nothing
                // else is found.
                found = try? ImportedAccounts(scanned: seen)
                lastNews = g_get_monotonic_time()
            }
            let isWhole = found?.transferGaps.map(\.text).isEmpty == true
            let hasTime = g_get_monotonic_time() - lastNews < cameraTimeout * 1_000_000
            return !isWhole && hasTime && keepWatching(CameraProgress(found: found, preview: preview))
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
