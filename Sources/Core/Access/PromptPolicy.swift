/// How far the keyring may be made to ask the user.
package enum PromptPolicy: Sendable {
    /// May start a keyring and have it ask for its password.
    case interactive
    /// Starts and unlocks a keyring only if that needs no prompt. It does ask for access to items that an
    /// unlocked keyring withholds.
    case unattended
    /// Asks for nothing at all and gives up soon on a frozen keyring, as tab completion must.
    case silent

    /// How long a provider may take over its first answer.
    package var timeoutSeconds: CInt { self == .silent ? 8 : 25 }
}
