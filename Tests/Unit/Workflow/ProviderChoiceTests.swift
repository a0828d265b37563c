import Keyring
import Testing

private func choice(_ facts: WritableKeyPath<ProviderChoice, Bool>...) -> ProviderChoice.Startable? {
    var choice = ProviderChoice()
    for fact in facts { choice[keyPath: fact] = true }
    return choice.provider
}

@Test("The keyring that the session was set up for is started")
func startedProviders() {
    #expect(choice(\.isGNOMEKeyringSetUp) == .gnomeKeyring)
    #expect(choice(\.isGNOMEKeyringSetUp, \.isGNOMEKeyringRunning, \.hasWallet) == .gnomeKeyring)
    #expect(choice(\.isPlasmaRunning, \.isDesktopUp) == .kwallet)
    #expect(choice(\.isGNOMEKeyringSetUp, \.hasWallet, \.hasItemsInWallet, \.isDesktopUp) == .kwallet)
}

@Test("None is started that could take another's place, or that would crash")
func sparedProviders() {
    #expect(choice(\.isDesktopUp) == nil)
    #expect(choice(\.isGNOMEKeyringSetUp, \.isGNOMEKeyringRunning, \.isKeePassXCSetUp) == nil)
    #expect(choice(\.isGNOMEKeyringSetUp, \.hasWallet) == nil)
    #expect(choice(\.isPlasmaRunning, \.isDesktopUp, \.isKWalletRunning) == nil)
    #expect(choice(\.hasWallet, \.hasItemsInWallet) == nil)
}
