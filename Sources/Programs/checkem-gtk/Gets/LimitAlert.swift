import Config
import Support
import Toolkit

extension WindowContext {
    /// Nil while the keyring is closed, or the file has a mistake.
    var limitOffer: PopupLimitOffer? {
        model.configFault == nil ? PopupLimitOffer(accounts: model.accounts, rules: model.rules) : nil
    }

    /// Asks, if there is reason to. Escape leaves the question open.
    func offerLimit() {
        guard let offer = limitOffer else { return }
        let load = PopupLoad.phrase(perDay: offer.popupsPerDay)
        Alert(
            "Keep Only the Best?",
            "Your accounts bring \(load). \(Product.name) can pick each day's \(PopupLimitOffer.best) best GETs, favouring what your collection lacks.",
            over: window, dismiss: "_Later"
        ).alternative("_Show All") { [self] in answerLimitOffer(accepting: false) }
            .offering("_Yes", isDefault: true) { [self] in answerLimitOffer(accepting: true) }.present()
    }

    private func answerLimitOffer(accepting: Bool) {
        editConfig { PopupLimitOffer.edits(to: $0, accepting: accepting) }
    }
}
