import CGLib
import Synchronization

/// The contexts that no thread is using. None is ever freed, since GLib's worker thread may drop the last reference
/// to one while its sources are being destroyed, which can hang for good.
private let idleContexts = Mutex<[UInt]>([])

/// Runs `body` with a main context of this thread's own, so that it can wait for callbacks without running the main
/// loop. `wait` turns that context until its condition holds.
package func withPrivateContext<Value, Thrown: Error>(
    _ body: (_ wait: (() -> Bool) -> Void) throws(Thrown) -> Value
) throws(Thrown) -> Value {
    let context =
        idleContexts.withLock { $0.popLast() }.flatMap(OpaquePointer.init(bitPattern:))
        ?? g_main_context_new()
    g_main_context_push_thread_default(context)
    defer {
        // GLib frees what a cancelled subscription held in one last callback.
        while g_main_context_iteration(context, 0) != 0 {}
        g_main_context_pop_thread_default(context)
        idleContexts.withLock { $0.append(UInt(bitPattern: context)) }
    }
    return try body { isDone in
        while !isDone() { g_main_context_iteration(context, 1) }
    }
}
