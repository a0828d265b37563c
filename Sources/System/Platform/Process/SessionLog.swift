import CLinux
import Glibc

/// Whether a standard stream ends in a log, as it does for a command that is bound to a key. That is the
/// journal, or a file such as ~/.xsession-errors, which is recognised because standard error goes there too.
package func isLog(_ descriptor: CInt) -> Bool {
    if isJournal(descriptor) { return true }
    var own = stat()
    var errors = stat()
    guard fstat(descriptor, &own) == 0, fstat(STDERR_FILENO, &errors) == 0 else { return false }
    return own.st_mode & S_IFMT == S_IFREG && (own.st_dev, own.st_ino) == (errors.st_dev, errors.st_ino)
}

/// Whether a descriptor leads to the journal.
package func isJournal(_ descriptor: CInt) -> Bool { checkem_is_journal(descriptor) != 0 }
