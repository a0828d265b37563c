/// Decides which keyring to start when none is running. The first to start keeps the Secret Service's name
/// for the whole session, so a wrong choice would hide another one's passwords from every program.
package struct ProviderChoice {
    package enum Startable { case gnomeKeyring, kwallet }

    package var isKeePassXCSetUp: Bool = false
    /// Whether PAM, or systemd on its behalf, listens for GNOME Keyring, and there is a keyring to open.
    package var isGNOMEKeyringSetUp: Bool = false
    package var isGNOMEKeyringRunning: Bool = false
    package var hasWallet: Bool = false
    package var hasItemsInWallet: Bool = false
    package var isKWalletRunning: Bool = false
    package var isPlasmaRunning: Bool = false
    /// Whether there is a display, without which KWallet crashes.
    package var isDesktopUp: Bool = false

    package init() {}

    package var provider: Startable? {
        // The KWallet that PAM started has the password, and takes the name once it has a display.
        if isKeePassXCSetUp || isKWalletRunning { return nil }
        if hasItemsInWallet { return isDesktopUp ? .kwallet : nil }
        if isGNOMEKeyringSetUp && (isGNOMEKeyringRunning || !hasWallet) { return .gnomeKeyring }
        return isPlasmaRunning && isDesktopUp ? .kwallet : nil
    }
}
