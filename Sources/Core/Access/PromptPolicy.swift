/// How far the keyring may be made to ask the user.
package enum PromptPolicy: Sendable {
    /// May start a keyring and have it ask for its password.
    case interactive
    /// Starts and opens a keyring only where that asks nothing of the user. Its one request is for
    /// access, where an open keyring holds items back.
    case unattended
    /// Asks for nothing at all and gives up soon on a frozen keyring, as tab completion must.
    case silent

    /// How long a provider may take over its first answer.
    package var timeoutSeconds: CInt { self == .silent ? 8 : 25 }
}
