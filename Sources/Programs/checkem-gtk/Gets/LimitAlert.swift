import Config
import Support
import Toolkit

extension WindowContext {
    var limitOffer: PopupLimitOffer? { model.loadedConfig.limitOffer(for: model.accounts) }

    /// Asks, if there is reason to. Escape leaves the question open.
    func offerLimit() {
        guard let offer = limitOffer else { return }
        Alert(
            "Keep Only the Best?",
            "Your accounts bring \(offer.load.phrase). \(Product.name) can pick the \(PopupLimitOffer.best) best GETs of the hours that you are here, favouring what your collection lacks.",
            over: window, dismiss: "_Later"
        ).alternative("_Show All") { [self] in answerLimitOffer(accepting: false) }
            .offering("_Yes", isDefault: true) { [self] in answerLimitOffer(accepting: true) }.present()
    }

    private func answerLimitOffer(accepting: Bool) {
        editConfig { PopupLimitOffer.answer(accepting: accepting, in: &$0) }
    }
}
