import Glibc
import Platform
import TestSupport
import Testing

@Test("Locks whose files cannot be made can be nested")
func nestedFallbackLocks() throws {
    let folder = try Scratch()
    for name in ["outer", "inner"] { try #require(symlink("/nonexistent/lock", folder[name]) == 0) }
    #expect(try Files.withLock(folder["outer"]) { try Files.withLock(folder["inner"]) { "done" } } == "done")
}
