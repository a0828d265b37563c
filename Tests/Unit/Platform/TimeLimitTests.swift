import Platform
import Testing

@Test("A program that does not end is given up on")
func hangingProgram() {
    let error = #expect(throws: (any Error).self) { try Subprocess.run(["sleep", "infinity"], seconds: 1) }
    #expect(error.map { "\($0)" } == "cannot run sleep: there was no answer in 1 second")
}
