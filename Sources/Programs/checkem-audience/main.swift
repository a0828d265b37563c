import Access
import Glibc
import Helpers
import Platform

let idleSeconds = CommandLine.arguments.dropFirst().first.flatMap { UInt16($0) }.map(Int.init)
guard isatty(STDIN_FILENO) != 1 else {
    print("checkem-audience tells checkem who can see the screen, and is not for running by hand")
    exit(2)
}
HelperMessage<AudienceReading>.serve {
    let sensors = AudienceSensors(idleSeconds: idleSeconds)
    MainLoop.run { sensors.isDone }
}
