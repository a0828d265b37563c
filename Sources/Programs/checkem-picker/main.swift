import Accounts
import Glibc
import Platform
import Support
import Toolkit

// The menu of "checkem pick" where the user has none. It is given names, and prints the chosen account's id.

let accounts: [AccountNames]
do throws(Failure) {
    guard isatty(STDIN_FILENO) != 1 else { throw Failure("it is started by \"checkem pick\"") }
    let bytes = try Files.read(descriptor: STDIN_FILENO, named: "the names", limit: Limits.importBytes)
    accounts = try JSON.decode([AccountNames].self, from: String(decoding: bytes, as: UTF8.self))
} catch {
    // With no standard error either, the status is all that can be said.
    try? Files.write(Array("checkem-picker: \(error)\n".utf8), descriptor: STDERR_FILENO, named: "errors")
    exit(2)
}

// For so small a window, starting the graphics card's driver would take longer than all the drawing.
setenv("GSK_RENDERER", "cairo", 0)
let application = Application(id: Product.id + ".Picker", name: Product.name)
var window: PickerWindow?
exit(
    application.run(arguments: [CommandLine.arguments[0]]) { _ in
        // A second press of the key only raises it.
        window =
            window
            ?? PickerWindow(application, accounts: accounts) { chosen in
                if let chosen { print(chosen.id) }
                application.quit()
            }
        window?.present()
    })
