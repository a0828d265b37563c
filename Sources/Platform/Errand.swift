import Basics

extension Threads {
    /// Runs `job` here, and hands its result to the main loop.
    package func run<Value: Sendable>(
        _ job: @escaping @Sendable () throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        run {
            let result = Result { try job() }
            MainLoop.post { finish(result) }
        }
    }
}
