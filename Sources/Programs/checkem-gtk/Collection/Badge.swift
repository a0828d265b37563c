import Gets
import Support
import Toolkit

extension CatchCollection.Progress {
    /// The kind's medal: grey until it is caught, and ringed once all its codes are.
    @MainActor
    func medal(_ style: String = "medium") -> Widget {
        let state = caught == 0 ? "missing" : isComplete ? "complete" : "caught"
        let face = kind.symbol
        return Label(.verbatim(face), centred: true).aligned(x: .center, y: .center)
            .styled("medal", style, kind.tier.rawValue, state, face.count > 2 ? "wordy" : "brief")
    }

}
