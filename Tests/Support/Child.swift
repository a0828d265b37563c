import Foundation

/// A program that a test started. Its output goes to files, so it never blocks, and it ends with this value.
package final class Child {
    package struct Output {
        package let status: Int32
        package let out: String
        package let err: String

        package var lines: [String] { out.split(separator: "\n").map(String.init) }
        package var json: Any? { try? JSONSerialization.jsonObject(with: Data(out.utf8)) }
        package var object: [String: Any] { json as? [String: Any] ?? [:] }
        package var rows: [[String: Any]] { json as? [[String: Any]] ?? [] }
    }

    package let id: pid_t
    private let name: String
    private let folder: Scratch
    private var status: Int32?

    package init(_ command: [String], environment: [String: String], input: String = "") throws {
        name = command.joined(separator: " ")
        folder = try Scratch()
        try folder.write("in", input)
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        posix_spawn_file_actions_addopen(&actions, 0, folder["in"], O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, folder["out"], O_WRONLY | O_CREAT | O_APPEND, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, folder["err"], O_WRONLY | O_CREAT | O_APPEND, 0o600)
        // The test runner's threads block signals. A session of its own keeps prompts off the runner's terminal.
        var none = sigset_t()
        var all = sigset_t()
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        let arguments = (["setsid"] + command).map { strdup($0) } + [nil]
        let variables = environment.map { strdup("\($0)=\($1)") } + [nil]
        defer {
            for string in arguments + variables { free(string) }
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        var id: pid_t = 0
        let code = posix_spawnp(&id, "setsid", &actions, &attributes, arguments, variables)
        guard code == 0 else { throw TestFailure("cannot start \(name): error \(code)") }
        self.id = id
    }

    deinit {
        signal(SIGTERM)
        signal(SIGCONT)
        if (try? wait(seconds: 20)) == nil {
            signal(SIGKILL)
            waitpid(id, nil, 0)
        }
    }

    package var out: String { output("out") }
    package var err: String { output("err") }
    package var outBytes: Data { get throws { try Data(contentsOf: URL(filePath: folder["out"])) } }

    private func output(_ name: String) -> String {
        // `posix_spawn` has made both files before it returns.
        do { return try folder.read(name) } catch { preconditionFailure("\(error)") }
    }

    package var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil, waitpid(id, &raw, WNOHANG) == id {
            status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F
        }
        return status == nil
    }

    package func signal(_ number: Int32) { if isRunning { kill(id, number) } }

    @discardableResult
    package func wait(seconds: Double = 180) throws -> Output {
        try waitUntil("\(name) ends; it said: \(err)", seconds: seconds) { !isRunning }
        return Output(status: status ?? -1, out: out, err: err)
    }
}
