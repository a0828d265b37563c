import Platform
import Support
import Testing
import Wording

@Test("A program that does not end is given up on")
func hangingProgram() {
    let error = #expect(throws: (any Error).self) { try Subprocess.run(["sleep", "infinity"], seconds: 1) }
    #expect(error.map { Failure($0).message } == "cannot run sleep: there was no answer in 1 second")
}
