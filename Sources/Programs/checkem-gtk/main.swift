import Desktop
import Glibc
import Identity
import Platform
import Support
import Toolkit
import Wording

var arguments = CommandLine.arguments

func stop(_ status: CInt, because failure: Failure) -> Never {
    let lines = ["error: \(failure.message)"] + (failure.hint.map { ["hint: \($0)"] } ?? [])
    // If standard error is gone too, only the exit status can report it.
    try? Files.write(
        Array(lines.map { "checkem-gtk: \($0)\n" }.joined().utf8), descriptor: 2)
    exit(status)
}

do throws(Failure) {
    let launch = try Launch(Array(arguments.dropFirst()))
    if let answer = launch.answer {
        print(answer)
        exit(0)
    }
    // The id comes on standard input, since other users can read arguments, and would learn whose GET is coming.
    if launch.showsAccount && launch.accountID == nil {
        arguments.append(
            try String(text: Files.read(descriptor: STDIN_FILENO, named: "the id", limit: 1024)).trimmed)
    }
} catch {
    stop(2, because: error)
}

do throws(Failure) {
    try reserveStandardDescriptors()
    try forbidCoreDumps()
    Journal.wording = \.logLine
    guard environment("DISPLAY") ?? environment("WAYLAND_DISPLAY") != nil else {
        throw Failure(
            "there is no graphical session", hint: "\"checkem watch\" shows your codes in a terminal")
    }
} catch {
    stop(1, because: error)
}

// Unless the window is open already, the keyring is read while GTK starts.
let isFirst = (try? Bus.session().owner(of: Product.id)) == nil
let earlyModel = isFirst ? try? Model() : nil
let application = Application(id: Product.id, name: Product.name)
var window: MainWindow?
exit(
    application.run(arguments: arguments) { words in
        do throws(Failure) {
            if window == nil {
                let model = if let earlyModel { earlyModel } else { try Model() }
                window = try MainWindow(application, model: model)
            }
        } catch {
            stop(1, because: error)
        }
        window?.open(words)
    })
