import TestSupport

/// One command line, and what the table in docs/security.md says of it.
struct CommandRow {
    enum Need { case nothing, openLock, freshPassword }

    /// When to end a command that would stay.
    enum Stay {
        case untilItShows(pattern: String)
        case untilItServes(busName: String)
    }

    /// What follows "checkem", for a shell.
    let words: String
    let need: Need
    /// What it must give out with a fresh password. That proves that the search for it works.
    let gives: Set<Plant>
    /// A shell command, whose output is piped in.
    let input: String?
    /// Whether it fails even with a fresh password, as it does after a wrong one.
    var fails = false
    /// Whether it runs on a terminal in every situation.
    var isTyped = false
    /// The keys to press at each prompt.
    var replies: [String: String] = [:]
    var stay: Stay?
    var mayOpenDialog = false
    var hasLiveGet = false
    /// A shell command that runs before it.
    var setUp: String?

    init(_ words: String, _ need: Need, gives: Set<Plant> = [], input: String? = nil) {
        self.words = words
        self.need = need
        self.gives = gives
        self.input = input
    }

    func with<Value>(_ field: WritableKeyPath<CommandRow, Value>, _ value: Value) -> CommandRow {
        var row = self
        row[keyPath: field] = value
        return row
    }

    var failing: CommandRow { with(\.fails, true) }
    var withDialog: CommandRow { with(\.mayOpenDialog, true) }
    var withLiveGet: CommandRow { with(\.hasLiveGet, true) }

    func typing(_ replies: [String: String] = [:]) -> CommandRow {
        with(\.isTyped, true).with(\.replies, replies)
    }

    func until(_ pattern: String) -> CommandRow { with(\.stay, .untilItShows(pattern: pattern)) }
}

extension CommandRow {
    /// They run in this order on one desktop, so those that change something come late.
    static var all: [CommandRow] {
        codes + gets + takingAlong + troubleshooting + hidden + editing + adding + backups + removing + lock
    }

    static let closeLock = "lock"
    static let startOver = "lock --start-over"

    private static var later: String { "@\(unixNow + 2 * GateScene.period)" }
    private static let password = "echo '\(GateScene.backupPassword)'"
    private static let everything: Set<Plant> = [.key, .note, .unsearchedName]

    private static func uri(_ issuer: String, _ key: Int) -> String {
        "echo '\(GateScene.uri(of: issuer, key: key))'"
    }

    private static var codes: [CommandRow] {
        [
            CommandRow("", .openLock, gives: [.presentCode, .searchedName, .unsearchedName]),
            CommandRow("list", .openLock, gives: [.presentCode, .unsearchedName]),
            CommandRow("list ' '", .openLock, gives: [.unsearchedName]),
            CommandRow("list .", .openLock),
            CommandRow("list bank", .openLock, gives: [.presentCode, .searchedName]),
            CommandRow("list --json", .openLock, gives: [.unspentCode]),
            CommandRow("list door --json", .openLock, gives: [.unspentCode]),
            CommandRow("list bank --at \(later)", .freshPassword, gives: [.laterCode]),
            CommandRow("list --json --at \(later)", .freshPassword, gives: [.laterCode, .unspentCode]),
            CommandRow("list --removed", .openLock, gives: [.unsearchedName]),
            CommandRow("list --group ''", .openLock).failing,
            CommandRow("code bank", .openLock, gives: [.presentCode]),
            CommandRow("code ''", .openLock).failing,
            CommandRow("code nowhere", .openLock).failing,
            CommandRow("code bank --json --wait", .openLock, gives: [.presentCode]),
            CommandRow("code bank --copy", .openLock, gives: [.presentCode]),
            CommandRow("code bank --autotype", .openLock),
            CommandRow("code spare --fresh", .openLock),
            CommandRow("code turnstile", .openLock),
            CommandRow("code bank --offset 1", .openLock),
            CommandRow("code bank --offset 2", .freshPassword, gives: [.laterCode]),
            CommandRow("code bank --copy --at \(later)", .freshPassword, gives: [.laterCode]),
            CommandRow("pick", .openLock, gives: [.presentCode, .unsearchedName]).withDialog,
            CommandRow("pick --autotype --menu $IN/menu", .openLock, gives: [.unsearchedName]).withDialog,
            CommandRow("watch", .openLock, gives: [.presentCode, .unsearchedName]).typing()
                .until("Zyzzyva|shared"),
            CommandRow("show bank", .freshPassword, gives: [.note]),
            CommandRow("show bank --json", .freshPassword, gives: [.note, .presentCode]),
            CommandRow("show bank --earlier-notes", .freshPassword, gives: [.note]),
            CommandRow("show door", .openLock),
            CommandRow("show door --json", .openLock, gives: [.unspentCode]),
        ]
    }

    private static var gets: [CommandRow] {
        [
            CommandRow("next --count 2", .freshPassword, gives: [.getTime]),
            CommandRow("next --count 2 --json --workers 1", .freshPassword, gives: [.getTime]),
            CommandRow("next --count 1 --account hourly --reveal", .freshPassword, gives: [.getTime]),
            CommandRow("next --count 2 --kind mine --from @\(unixNow)", .freshPassword, gives: [.getTime]),
            CommandRow("next --missing --account hourly", .freshPassword, gives: [.getTime]),
            CommandRow("next --count 1 --kind palindrome", .openLock),
            CommandRow("next --count 1 --kind palindrome --reveal", .freshPassword),
            CommandRow("bar", .nothing, gives: [.getTime]).until("\n"),
            CommandRow("bar --json", .nothing, gives: [.unsearchedName]).withLiveGet.until("\n"),
            CommandRow("collection mine", .openLock),
            CommandRow("collect", .openLock, gives: [.unsearchedName]).withLiveGet,
            CommandRow("collect --missed", .openLock),
            CommandRow("collection --wall wall.svg --force", .openLock),
            CommandRow("collection", .openLock).withLiveGet,
            CommandRow("collection --json", .openLock, gives: [.unsearchedName]),
            CommandRow("collection --anonymous", .openLock),
            CommandRow("collection --line", .openLock).failing,
            CommandRow("collection --card card.svg --force", .openLock).failing,
            CommandRow("collection --save catches.json", .openLock, gives: [.unsearchedName]),
            CommandRow("collection --merge $IN/catches.json", .openLock),
            CommandRow("gets --by type", .nothing),
            CommandRow("gets --json", .nothing),
            CommandRow("gets enable pi", .nothing),
            CommandRow("gets disable pi", .nothing),
            CommandRow("pause", .nothing),
            CommandRow("resume", .nothing),
            CommandRow("demo --kind quints", .nothing).until("Wait for it"),
        ]
    }

    private static var takingAlong: [CommandRow] {
        [
            CommandRow("export --plain", .freshPassword, gives: everything),
            CommandRow("export --format uris", .freshPassword, gives: everything),
            CommandRow("export --plain --output vault.json", .freshPassword, gives: everything),
            CommandRow("export --plain --output /dev/stdout", .freshPassword, gives: everything)
                .typing(),
            CommandRow(
                "export --password-stdin --output vault.json --force", .freshPassword, input: password),
            CommandRow("qr bank", .freshPassword, gives: [.key]),
            CommandRow("qr bank", .freshPassword, gives: [.key]).typing(),
            CommandRow("qr --all", .freshPassword, gives: [.key]),
            CommandRow("qr --all --not-on-phone --output codes --force", .freshPassword, gives: [.key]),
            CommandRow("qr --all --group nowhere", .openLock).failing,
            CommandRow("qr bank --output -", .freshPassword, gives: [.key]),
            CommandRow("qr bank --output bank.png --force", .freshPassword, gives: [.key]),
        ]
    }

    private static var troubleshooting: [CommandRow] {
        [
            CommandRow("--version", .nothing),
            CommandRow("--help", .nothing),
            CommandRow("check", .nothing),
            CommandRow("check --json", .nothing),
            CommandRow("status", .nothing),
            CommandRow("status --json", .nothing),
            // It finds that the daemon is not running.
            CommandRow("doctor", .nothing).failing,
            CommandRow("doctor --forget-lost", .openLock),
        ]
    }

    private static var hidden: [CommandRow] {
        [
            CommandRow("help code", .nothing),
            CommandRow("man-page", .nothing),
            CommandRow("complete -- code ''", .nothing, gives: [.unsearchedName]),
            CommandRow("complete -- restore ''", .nothing, gives: [.unsearchedName]),
            CommandRow("complete -- next --account=", .nothing, gives: [.unsearchedName]),
            // It copies only a code that it is given.
            CommandRow("hold-clipboard", .nothing, input: "echo bank").failing,
            CommandRow("search-provider", .nothing)
                .with(\.stay, .untilItServes(busName: "org.checkem.SearchProvider")),
            // It ends at once, since the daemon watches the lock.
            CommandRow("keep-lock", .nothing),
            CommandRow("folder {}", .nothing).failing,
            CommandRow("job backup", .nothing),
            CommandRow("job follow", .nothing),
        ]
    }

    private static var editing: [CommandRow] {
        [
            CommandRow(
                "edit bank --alias b --site login.example --group Work --favourite --icon $IN/icon.svg",
                .openLock),
            CommandRow("list --group work", .openLock, gives: [.presentCode]),
            CommandRow("edit bank --no-groups --no-sites --no-favourite --no-icon", .openLock),
            CommandRow("edit spare --note-stdin", .freshPassword, input: "echo new"),
            CommandRow("edit spare --note-stdin", .freshPassword),
            CommandRow("settle twofold --use-phone", .freshPassword),
            CommandRow("settle spare --keep", .openLock).failing,
            CommandRow("edit hourly --note-stdin", .openLock, input: "echo first"),
            CommandRow("edit spare --key", .freshPassword, input: "echo \(GateScene.key(7))"),
            CommandRow("edit turnstile --counter 0", .freshPassword),
            CommandRow("rename turnstile --issuer Turnpike --name bob", .openLock),
            CommandRow("move bank last", .openLock),
            CommandRow("icons", .nothing).failing,
            CommandRow("icons fetch bank --yes", .openLock),
            CommandRow("icons fetch --again --yes", .openLock, gives: [.unsearchedName]),
            CommandRow("icons import $IN/pack.zip --replace", .openLock),
        ]
    }

    private static var adding: [CommandRow] {
        let bareKey = "add --issuer Bare --name ada --type totp --algorithm SHA256 --digits 8 --period 3600"
        let frames = "\(uri("Filmed", 12)) | qrencode -o- | convert - -depth 8 pgm:-"
        return [
            CommandRow(bareKey, .openLock, input: "echo \(GateScene.key(8))"),
            CommandRow("add --issuer Counted --counter 3", .openLock, input: "echo \(GateScene.key(9))"),
            CommandRow("add --image -", .openLock, input: uri("Drawn", 10) + " | qrencode -o-"),
            CommandRow("add --clipboard", .openLock).with(
                \.setUp,
                uri("Pasted", 11) + " | xclip -selection clipboard; "
                    + "until xclip -selection clipboard -out | grep -q Pasted; do :; done"),
            CommandRow("add --camera --device /dev/stdin", .openLock, input: frames),
            // The screen shows no QR code.
            CommandRow("add --screen", .nothing).failing,
            CommandRow("add --replace", .freshPassword, input: uri("Spare", 13)),
            CommandRow("import - --dry-run", .nothing, input: uri("Spare", 14)),
            CommandRow("import - --replace", .freshPassword, input: uri("Spare", 14)),
            CommandRow("import - --json", .openLock, input: uri("Listed", 15)),
            CommandRow("import - --group Home", .nothing, input: uri("Homeless", 16)).failing,
            CommandRow("import $IN/phone/*.json --password-stdin", .openLock, input: password),
        ]
    }

    private static var backups: [CommandRow] {
        let replies = [
            "or password?": "y\n", "Their folder": "\n", "Password for": GateScene.backupPassword + "\n",
            "The same again": GateScene.backupPassword + "\n",
        ]
        return [
            CommandRow("backup --json", .openLock),
            CommandRow("backup --verify --password-stdin", .openLock, input: password),
            CommandRow("recover --password-stdin --json", .freshPassword, input: password),
            CommandRow("setup hotkey", .nothing).typing(),
            CommandRow("setup browser", .nothing),
            CommandRow("setup browser --remove", .nothing),
            CommandRow("setup password", .freshPassword).typing(replies),
            CommandRow("backup --to elsewhere --password-stdin", .freshPassword, input: password),
            CommandRow("backup --off", .freshPassword),
            CommandRow("follow --yes --json", .openLock),
            CommandRow("follow $IN/phone --password-stdin", .freshPassword, input: password),
            CommandRow(
                "follow $IN/phone --dry-run --all --without nobody --without-group none --password-stdin",
                .freshPassword, input: password
            ).failing,
            CommandRow("follow --off", .freshPassword),
        ]
    }

    private static var removing: [CommandRow] {
        [
            CommandRow("remove hourly --yes", .openLock),
            CommandRow("restore", .openLock).failing,
            CommandRow("restore hourly", .openLock),
            CommandRow("remove hourly --purge --yes", .freshPassword),
            CommandRow("remove --purge --yes", .freshPassword, gives: [.unsearchedName]),
        ]
    }

    /// The right password would be a fresh one, so these are given none or a wrong one.
    private static var lock: [CommandRow] {
        let wrong = "printf 'wrong\\nanother one\\n'"
        return [
            CommandRow("unlock --password-stdin", .nothing, input: wrong).failing,
            CommandRow("unlock --dialog", .nothing).withDialog.failing,
            CommandRow("lock --on --password-stdin", .nothing, input: wrong).failing,
            CommandRow("lock --off --password-stdin", .nothing, input: wrong).failing,
            CommandRow("lock --change-password --password-stdin", .nothing, input: wrong).failing,
            CommandRow("lock --merge --password-stdin", .freshPassword, input: wrong).failing,
            CommandRow("lock --accept --password-stdin", .nothing, input: wrong).failing,
            CommandRow("lock --accept", .openLock),
            CommandRow("recovery-key --replace --password-stdin", .nothing, input: wrong).failing,
            CommandRow("recovery-key --sheet sheet.pdf --force", .freshPassword),
            CommandRow(closeLock, .nothing),
            CommandRow(startOver, .nothing).typing(["Give them up?": "y\n"]).failing,
        ]
    }
}
