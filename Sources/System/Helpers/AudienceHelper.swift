import Access
import Platform
import Support

/// The checkem-audience program, which finds out who can see the screen. PipeWire's and the displays'
/// libraries stay in it, and one that hangs holds up nothing else.
///
/// It reports at its start, at each change, and for each byte on its standard input, and ends when that does.
/// With an argument, the seconds after which the user counts as idle, it uses every sensor; without one it
/// looks for sharing alone.
package enum AudienceHelper {
    package static let name: String = "checkem-audience"

    /// Reads every sensor once. It blocks.
    package static func read(idleSeconds: Int) throws(Failure) -> AudienceReading {
        let helper = try HelperProcess<AudienceReading>(name, ["\(idleSeconds)"], input: [])
        defer { helper.stop() }
        return try helper.answer(within: 10).reply
    }
}
