import Glibc
import Icons
import Names
import Platform
import Support
import Toolkit
import Wording

// The windows of a command that has no terminal. Given names on standard input, it is the menu of "checkem pick" and
// prints the chosen account's id. With --password and a message, it prints the password that is typed.

/// Shows the window that `make` returns a way to present. A second start only raises it.
@MainActor
func run(
    id: String,
    make:
        @escaping @MainActor (Application, _ answer: @escaping @MainActor (String?) -> Void) ->
        MainLoop.Handler
) -> Never {
    // For so small a window, starting the graphics card's driver would take longer than all the drawing.
    setenv("GSK_RENDERER", "cairo", 0)
    let application = Application(id: "\(Product.id).\(id)", name: Product.name)
    var present: MainLoop.Handler?
    var isAnswered = false
    let status = application.run(arguments: [CommandLine.arguments[0]]) { _ in
        present =
            present
            ?? make(application) { answer in
                if let answer, !isAnswered { print(answer, terminator: "") }
                isAnswered = true
                application.quit()
            }
        present?()
    }
    exit(status)
}

do throws(Failure) {
    try forbidCoreDumps()
    if CommandLine.arguments.count == 3, CommandLine.arguments[1] == "--password" {
        run(id: "Unlock") { PasswordWindow($0, message: CommandLine.arguments[2], done: $1).present }
    }
    guard isatty(STDIN_FILENO) != 1 else { throw Failure("it is started by \"checkem pick\"") }
    let bytes = try Files.read(descriptor: STDIN_FILENO, named: "the names", limit: Limits.importBytes)
    let accounts = try JSON.decode([PickerEntry].self, from: String(decoding: bytes, as: UTF8.self))
    run(id: "Picker") { application, answer in
        PickerWindow(
            application, accounts: accounts, areSearched: CommandLine.arguments.contains("--searched")
        ) { answer($0?.info.id) }.present
    }
} catch {
    // If standard error is gone too, only the exit status can report it.
    try? Files.write(Array("checkem-picker: \(error.message)\n".utf8), descriptor: STDERR_FILENO)
    exit(2)
}
