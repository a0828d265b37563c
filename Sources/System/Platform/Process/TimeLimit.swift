import CGLib
import Support

/// Gives a blocking GLib call a `GCancellable` that fires after `seconds`, which the call then reports as
/// a timeout. It works on any thread, and with no main loop.
package func withTimeLimit<Result>(
    seconds: Int, _ call: (UnsafeMutablePointer<GCancellable>) throws(GLibError) -> Result
) throws(GLibError) -> Result {
    let cancellable = Owned(g_cancellable_new())
    nonisolated(unsafe) let finished = g_async_queue_new()
    defer { g_async_queue_unref(finished) }
    let watchdog: @Sendable () -> Void = {
        guard g_async_queue_timeout_pop(finished, guint64(seconds) * 1_000_000) == nil else { return }
        g_cancellable_cancel(cancellable.pointer)
    }
    let box = Box<@Sendable () -> Void>.retain(watchdog)
    defer { releaseBox(box) }
    let thread = try checked { g_thread_try_new("time limit", runWatchdog, box, $0) }
    defer {
        // Any pointer but null will do as the message.
        g_async_queue_push(finished, box)
        g_thread_join(thread)
    }
    do {
        return try call(cancellable.pointer)
    } catch  where g_cancellable_is_cancelled(cancellable.pointer) != 0 {
        throw GLibError(.timedOut, ["count": seconds])
    }
}

private func runWatchdog(_ box: gpointer?) -> gpointer? {
    Box<@Sendable () -> Void>.value(at: box)?()
    return nil
}
