import Glibc
import Support

/// Fills a closed standard input, output or error, whose number would otherwise go to the bus or to a file.
/// It is opened the wrong way round, so that using it still fails.
package func reserveStandardDescriptors() throws(Failure) {
    for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) < 0 {
        guard open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY) >= 0 else {
            throw .system(.cannotOpen, path: "/dev/null")
        }
    }
}
