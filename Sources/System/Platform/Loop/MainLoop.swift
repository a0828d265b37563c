import CGLib
import Glibc
import Support

/// GLib's main loop, on the main thread. `@MainActor` marks what runs on it, but tasks for that actor
/// never run under GLib: other threads get here by `post`.
package enum MainLoop {
    package typealias Handler = @MainActor () -> Void

    @MainActor
    package static func run(until isDone: () -> Bool) {
        while !isDone() { g_main_context_iteration(nil, 1) }
    }

    /// Runs the loop until `isDone`, for a limited time.
    @MainActor
    package static func run(atMostMilliseconds milliseconds: Int, until isDone: () -> Bool) {
        var isLate = false
        let limit = after(milliseconds: milliseconds) { isLate = true }
        withExtendedLifetime(limit) { run { isLate || isDone() } }
    }

    /// Runs `handler` on the main loop. Any thread may call it, and handlers run in the order they were
    /// posted.
    package static func post(_ handler: @escaping Handler) {
        g_idle_add_full(G_PRIORITY_DEFAULT, runOnce, Box<Handler>.retain(handler), releaseBox)
    }

    @MainActor
    package static func after(milliseconds: Int, _ handler: @escaping Handler) -> Subscription {
        attach(g_timeout_source_new(guint(clamping: milliseconds)), runOnce, handler)
    }

    @MainActor
    package static func onSignal(_ number: CInt, _ handler: @escaping Handler) -> Subscription {
        attach(g_unix_signal_source_new(number), runAndRepeat, handler)
    }

    @MainActor
    package static func whenReadable(_ descriptor: CInt, _ handler: @escaping Handler) -> Subscription {
        watch(descriptor, for: checkem_readable, handler)
    }

    /// Calls back when any file system is mounted or unmounted.
    @MainActor
    package static func whenMountsChange(_ handler: @escaping Handler) throws(Failure) -> Subscription {
        let table = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC)
        guard table >= 0 else { throw .system(.cannotWatchDrives) }
        let source = watch(table, for: checkem_urgent, handler)
        return Subscription { withExtendedLifetime(source) { _ = close(table) } }
    }

    private static func watch(_ descriptor: CInt, for condition: GIOCondition, _ handler: @escaping Handler)
        -> Subscription
    {
        let ready: GUnixFDSourceFunc = { _, _, box in runAndRepeat(box) }
        return attach(
            g_unix_fd_source_new(descriptor, condition), unsafeBitCast(ready, to: GSourceFunc.self), handler)
    }

    private static func attach(
        _ source: UnsafeMutablePointer<GSource>?, _ callback: GSourceFunc, _ handler: @escaping Handler
    )
        -> Subscription
    {
        g_source_set_callback(source, callback, Box<Handler>.retain(handler), releaseBox)
        g_source_attach(source, nil)
        nonisolated(unsafe) let source = source
        return Subscription {
            g_source_destroy(source)
            g_source_unref(source)
        }
    }
}

private func runOnce(_ box: gpointer?) -> gboolean {
    if let handler = Box<MainLoop.Handler>.value(at: box) { MainActor.assumeIsolated(handler) }
    return 0
}

private func runAndRepeat(_ box: gpointer?) -> gboolean {
    _ = runOnce(box)
    return 1
}
