import CGLib

/// Runs `body` so that the GLib callbacks it sets up come to this thread, and not to the main loop. They
/// run only while `body` is in `wait`, which returns once its condition holds.
package func withPrivateContext<Result, Thrown>(
    _ body: (_ wait: (() -> Bool) -> Void) throws(Thrown) -> Result
) throws(Thrown) -> Result {
    let context = g_main_context_new()
    g_main_context_push_thread_default(context)
    defer {
        // GLib frees what a cancelled subscription held in one last callback.
        while g_main_context_iteration(context, 0) != 0 {}
        g_main_context_pop_thread_default(context)
        g_main_context_unref(context)
    }
    return try body { isDone in while !isDone() { g_main_context_iteration(context, 1) } }
}
