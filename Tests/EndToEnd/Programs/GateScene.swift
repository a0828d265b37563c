import Accounts
import Foundation
import Gets
import TestSupport

/// The state of the lock and of the screen, as the table in docs/security.md tells them apart.
enum Situation: CaseIterable {
    case closed, fresh, stale
    /// The password is fresh, so that only the share can keep anything back.
    case shared
}

/// Something in the vault that the gate tests look for in all that a program puts out.
enum Plant: CaseIterable {
    case key, note, laterCode, unspentCode, getTime
    case presentCode
    /// The user name of the account that the tests search for.
    case searchedName
    /// The issuer of a current or a removed account that nothing searches for.
    case unsearchedName
}

/// A desktop with the lock on, backups, a followed phone, and one of each `Plant`.
final class GateScene {
    /// So long a period makes the codes outlast any test.
    static let period = 1 << 26
    static let backupPassword = "correct horse"
    private static let bankKey = "MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"
    private static let note = "recovery-4711-0815"
    /// A password is given again at this age, long before it stops being fresh.
    private static let renewalSeconds = 25

    let situation: Situation
    let desktop: TestDesktop
    let popups: PopupMonitor
    /// The commands' input, as `$IN`. It lies outside HOME, whose files are compared.
    let inputs: Scratch
    private let bank: Account
    private let door: Account
    private let hourly: Account
    private let unsearched: Account
    private let iconServer: IconServer
    private let getTime: Int
    private var passwordTime = 0

    /// A different key for each number.
    static func key(_ number: Int) -> String {
        "GEZDGNBVGY3TQOJQGEZDGNBV" + String(repeating: Array("ABCDEFGHIJKLMNOPQRSTUVWXYZ")[number], count: 8)
    }

    static func uri(of issuer: String, key number: Int) -> String {
        "otpauth://totp/\(issuer):ada?secret=\(key(number))&period=\(period)"
    }

    init(_ situation: Situation) throws {
        self.situation = situation
        desktop = try TestDesktop()
        popups = try PopupMonitor(desktop)
        inputs = try Scratch()
        desktop.environment["IN"] = inputs.path
        // No output holds a code of ten digits by chance.
        bank = try Account(
            uri: "otpauth://totp/Bank:teller?secret=\(Self.bankKey)&digits=10&period=\(Self.period)")
        door = try Account(uri: "otpauth://hotp/Door:ada?secret=\(rfcKey)&digits=10&counter=7")
        hourly = try Account(uri: "otpauth://totp/Hourly:ada?secret=\(Self.key(1))&period=3600")
        unsearched = try Account(uri: Self.uri(of: "Zyzzyva", key: 2))
        // A GET of a built-in kind could rightly be listed without a password.
        let builtIn = GetTable(Kind.builtIn)
        var time = (unixNow / 3600 + 2) * 3600
        while try builtIn.kind(of: hourly.code(at: time)) != nil { time += 3600 }
        getTime = time
        iconServer = try IconServer(for: desktop)

        try desktop.writeConfig(
            """
            gets = { ultra-rare = false, rare = false }
            custom = [{ name = 'mine', codes = [] }]
            \(try readFile(desktop.configPath))
            """)
        try setLiveGet(false)
        try storeAccounts()
        try makeInputs()
        try desktop.givePassword(to: "lock --on")
        passwordTime = unixNow
        if situation == .shared {
            try desktop.shell("desktopctl start pipewire; desktopctl start screencast")
        }
        try enterSituation()
    }

    /// The only kind that is on has the planted GET's code, and for a live GET the unsearched account's too.
    func setLiveGet(_ isLive: Bool) throws {
        let codes = try [hourly.code(at: getTime)] + (isLive ? [unsearched.code(at: unixNow)] : [])
        let config = try readFile(desktop.configPath)
        try desktop.writeConfig(config.replacing(#/codes = \[.*?\]/#, with: "codes = \(codes)"))
    }

    /// Goes from a lock that was just opened to the situation.
    func enterSituation() throws {
        switch situation {
        case .closed: try desktop.must("checkem", "lock")
        case .stale:
            try desktop.agePassword()
        case .fresh, .shared: break
        }
    }

    func keepPasswordFresh() throws {
        guard [.fresh, .shared].contains(situation), unixNow - passwordTime > Self.renewalSeconds else {
            return
        }
        passwordTime = unixNow
        try desktop.givePassword(to: "unlock")
    }

    /// What of the plants is in these bytes, also as a QR code.
    func plants(in data: Data) throws -> Set<Plant> {
        // On a terminal, a QR code has reversed spaces for its full blocks.
        let styled = String(decoding: data, as: UTF8.self)
            .replacingOccurrences(of: "\u{1B}[7m \u{1B}[27m", with: "█", options: .literal)
        let plain = styled.replacingOccurrences(
            of: "\u{1B}\\[[0-9;?]*[A-Za-z]", with: "", options: .regularExpression)
        let text = try plain + QRReader(desktop).texts(inPicture: data, orDrawing: plain)
        return Set(
            try Plant.allCases.filter { plant in
                try spellings(of: plant).contains {
                    text.range(of: $0, options: [.caseInsensitive, .regularExpression]) != nil
                }
            })
    }

    /// Regular expressions.
    private func spellings(of plant: Plant) throws -> [String] {
        switch plant {
        case .key: [bank.credential.key.base32, bank.credential.key.withBytes { $0.hex }]
        case .note: [Self.note]
        case .laterCode: [try bank.code(at: unixNow + 2 * Self.period)]
        case .unspentCode: [try door.code(at: 0)]
        case .getTime: ["\(getTime)", Self.stamp(getTime), #"GET in \d"#]
        case .presentCode: [try bank.code(at: unixNow)]
        case .searchedName: [bank.name]
        case .unsearchedName: [unsearched.issuer, "Quokka"]
        }
    }

    private static func stamp(_ time: Int) -> String {
        String(Date(timeIntervalSince1970: Double(time)).ISO8601Format().prefix(16)).replacing("T", with: " ")
    }

    private func storeAccounts() throws {
        try desktop.store(
            bank.storedURI + "&checkem-note=\(Self.note)&checkem-earlier-note=old-\(Self.note)", id: "bank")
        try desktop.store(door.storedURI, id: "door")
        try desktop.store(hourly.storedURI, id: "hourly")
        try desktop.store(unsearched.storedURI, id: "z")
        let phonesKey = try Account(uri: Self.uri(of: "Twofold", key: 18))
        try desktop.store(phonesKey.storedURI, id: "other", type: "removed")
        try desktop.store(
            Self.uri(of: "Twofold", key: 17) + "&checkem-disputed="
                + String(phonesKey.credential.fingerprint, radix: 16), id: "twofold")
        // These two are there to be changed.
        try desktop.store(Self.uri(of: "Spare", key: 3) + "&checkem-note=old", id: "spare")
        try desktop.store("otpauth://hotp/Turnstile:ada?secret=\(Self.key(4))&counter=1", id: "turnstile")
        try desktop.store(Self.uri(of: "Quokka", key: 5), id: "q")
        try desktop.must("checkem", "remove", "q", "--yes")
    }

    private func makeInputs() throws {
        try inputs.write("icon.svg", #"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#)
        try inputs.write("pack.json", #"{"icons": [{"filename": "icon.svg", "issuer": ["spare"]}]}"#)
        try inputs.write("menu", "#!/bin/sh\ncat >>\"$IN/drawn\"; echo bank\n")
        try desktop.shell(
            """
            cd "$IN"
            mkdir phone
            mkfifo keys
            zip -q pack.zip pack.json icon.svg
            chmod +x menu
            cp menu "$DESKTOP_DIR/bin/rofi"
            echo '00000000-0000-4000-8000-000000000001 Phone \(Self.key(6))' |
                '\(Checkout.root)/Tests/Peers/write_aegis.py' '\(Self.backupPassword)' \
                >phone/aegis-backup-20200101-100000.json
            echo '\(Self.backupPassword)' | checkem follow "$IN/phone" --password-stdin
            echo '\(Self.backupPassword)' | checkem backup --to ~/backups --password-stdin
            checkem collection --save catches.json
            """)
    }
}

/// The keyring's items and the files under HOME, at one moment.
struct Snapshot {
    let items: [String]
    let files: [String: Data]

    init(of desktop: TestDesktop) throws {
        let found = try desktop.run(["secret-tool", "search", "--all", "application", "checkem"])
        items = (found.out + found.err).split(separator: "\n").map(String.init).sorted()
        var files: [String: Data] = [:]
        for path in try FileManager.default.subpathsOfDirectory(atPath: desktop.home) {
            // The toolkit's libraries keep caches of their own.
            let isOurs = !path.hasPrefix(".cache/") || path.hasPrefix(".cache/checkem")
            guard isOurs, let data = FileManager.default.contents(atPath: desktop.home + "/" + path) else {
                continue
            }
            if !(data.isEmpty && path.hasSuffix(".lock")) { files[path] = data }
        }
        self.files = files
    }

    /// The paths of the files that differ, and "the keyring" if its items do.
    func changes(since old: Snapshot) -> [String] {
        let paths = Set(files.keys).union(old.files.keys).filter { files[$0] != old.files[$0] }
        return (items == old.items ? [] : ["the keyring"]) + paths.sorted()
    }
}
