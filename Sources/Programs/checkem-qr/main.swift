import Glibc
import Platform
import QRProtocol
import Support

func send(_ reply: QRHelper.Reply) throws {
    let line = try JSON.encode(reply, style: .line) + "\n"
    try Files.write(Array(line.utf8), descriptor: STDOUT_FILENO, named: "the reply")
}

func input() throws(Failure) -> [UInt8] {
    try Files.read(descriptor: STDIN_FILENO, named: "the picture", limit: Limits.importBytes)
}

func send(codesIn views: [Picture]) throws {
    let scanner = Scanner()
    var seen: Set<String> = []
    try send(.codes(views.flatMap { scanner.codes(in: $0) }.filter { seen.insert($0).inserted }))
}

@MainActor
func answer(_ request: QRHelper.Request, device: String) throws {
    switch request {
    case .read: try send(codesIn: Picture.views(ofFile: input()))
    case .screen: try send(codesIn: Picture.viewsOfScreen())
    case .matrix: try send(.matrix(QRMatrix(drawing: input())))
    case .png: try send(.png(QRMatrix(drawing: input()).picture().png()))
    case .camera:
        // A camera that hangs must not hang whoever waits for us.
        let secondsForAFrame: UInt32 = 20
        alarm(secondsForAFrame)
        let source = try frames(from: device)
        let scanner = Scanner()
        while let frame = try source.next() {
            try send(.codes(scanner.glance(at: frame)))
            alarm(secondsForAFrame)
        }
    }
}

guard let request = CommandLine.arguments.dropFirst().first.flatMap(QRHelper.Request.init) else {
    print("checkem-qr reads and draws QR codes for checkem, and is not for running by hand")
    exit(2)
}
do {
    try forbidCoreDumps()
    try answer(request, device: CommandLine.arguments.dropFirst(2).first ?? "")
} catch {

    // If that cannot be written either, nobody is listening.
    if (try? send(.failed(Failure(error)))) == nil { exit(1) }
}
