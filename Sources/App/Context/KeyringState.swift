import Access
import Keyring
import Support

/// What is known of the keyring.
package enum KeyringState<Value: Sendable>: Sendable {
    case unread
    case open(Value)
    case unavailable(KeyringUnavailable)
    case failed(Failure)

    package init(_ result: Result<Value, any Error>) {
        switch result {
        case .success(let value): self = .open(value)
        case .failure(let reason as KeyringUnavailable): self = .unavailable(reason)
        case .failure(let error): self = .failed(Failure(error))
        }
    }

    package var value: Value? { if case .open(let value) = self { value } else { nil } }

    package func map<Other>(_ transform: (Value) -> Other) -> KeyringState<Other> {
        switch self {
        case .unread: .unread
        case .open(let value): .open(transform(value))
        case .unavailable(let reason): .unavailable(reason)
        case .failed(let failure): .failed(failure)
        }
    }

    /// Why there is no value, once that is known.
    package var failure: Failure? {
        switch self {
        case .unread, .open: nil
        case .unavailable(let reason): reason.failure
        case .failed(let failure): failure
        }
    }
}

extension KeyringState: Equatable where Value: Equatable {}
