import Platform
import Support

/// The checkem-qr program. zbar and the image loaders bring in dozens of libraries, which would slow
/// every start of the command, and a picture that crashes them takes down nothing but the helper.
package enum QRHelper {
    /// Its first argument. The input comes on standard input, since it holds keys.
    package enum Request: String, CaseIterable { case read, screen, camera, matrix, png }

    /// One line of JSON on its standard output; a camera gives one for each frame.
    package enum Reply: Codable {
        case codes([String])
        case matrix(QRMatrix)
        case png([UInt8])
        case failed(Failure)
    }

    package static let misunderstood = Failure(
        "checkem-qr gave an answer that makes no sense", hint: reinstall)
    private static let reinstall = "install checkem again, so that its programs are of one version"

    package static func ask(_ request: Request, input: [UInt8] = []) throws(Failure) -> Reply {
        let outcome = try Subprocess.run([program(), request.rawValue], input: input)
        guard outcome.succeeded else {
            let lastWords = outcome.complaint.split(separator: "\n").first.map { ": \($0.quoted)" }
            throw Failure("checkem-qr stopped unexpectedly" + (lastWords ?? ""))
        }
        return try reply(from: String(decoding: outcome.output, as: UTF8.self))
    }

    /// Hands over replies as they come, until they end or `wantsMore` says no.
    package static func listen(
        _ request: Request, _ argument: String, wantsMore: (Reply) throws(Failure) -> Bool
    )
        throws(Failure)
    {
        try Subprocess.readLines(of: [program(), request.rawValue, argument]) { line throws(Failure) in
            try wantsMore(reply(from: line))
        }
    }

    private static func program() throws(Failure) -> String {
        guard let path = Paths.ownProgram("checkem-qr") else {
            throw Failure("checkem-qr, which reads and draws QR codes, is not installed", hint: reinstall)
        }
        return path
    }

    private static func reply(from line: String) throws(Failure) -> Reply {
        guard let reply = try? JSON.decode(Reply.self, from: line) else { throw misunderstood }
        if case .failed(let failure) = reply { throw failure }
        return reply
    }
}
