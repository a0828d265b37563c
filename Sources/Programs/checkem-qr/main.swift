import Glibc
import Helpers
import Platform
import Support

typealias Output = HelperMessage<QRHelper.Reply>

func input() throws(Failure) -> [UInt8] {
    try Files.readInput(or: .cannotReadPicture, tooLarge: .pictureTooLarge)
}

func send(codesIn views: [Picture]) throws {
    let scanner = Scanner()
    var seen: Set<String> = []
    try Output.send(.codes(views.flatMap { scanner.codes(in: $0) }.filter { seen.insert($0).inserted }))
}

func watch(_ device: String?) throws {
    // Set an alarm, so that we end even if the stream hangs after our parent has gone.
    let secondsForAFrame: UInt32 = 180
    alarm(secondsForAFrame)
    let source = try frames(from: device)
    let scanner = Scanner()
    while let frame = try source.next() {
        let preview = frame.shrunk(toFit: 640)
        try Output.send(
            .frame(codes: scanner.glance(at: frame), previewWidth: preview.width), attaching: preview.pixels)
        alarm(secondsForAFrame)
    }
}

@MainActor
func answer(_ request: QRHelper.Request, device: String?) throws {
    switch request {
    case .read: try send(codesIn: Picture.views(ofFile: input()))
    case .screen: try send(codesIn: Picture.viewsOfScreen())
    case .matrix: try Output.send(.matrix(QRMatrix(drawing: input())))
    case .png: try Output.send(.png(QRMatrix(drawing: input()).picture().png()))
    case .camera: try watch(device)
    }
}

guard let request = CommandLine.arguments.dropFirst().first.flatMap(QRHelper.Request.init) else {
    print("checkem-qr reads and draws QR codes for checkem, and is not for running by hand")
    exit(2)
}
// The largest picture that is taken needs most of this.
limitResources(mebibytes: 640)
Output.serve { try answer(request, device: CommandLine.arguments.dropFirst(2).first) }
