import Gets
import Support
import Toolkit

extension CatchCollection.Progress {
    /// The kind's medal: grey until it is caught, and ringed once all its codes are.
    @MainActor
    func medal(_ style: String = "medium") -> Widget {
        let state = caught == 0 ? "missing" : caught == kind.codes.count ? "complete" : "caught"
        let symbol = Self.symbols[kind.name].flatMap { kind.family == .custom ? nil : $0 }
        let face = symbol ?? String(kind.displayName.prefix(1))
        return Label(face, centred: true).aligned(x: .center, y: .center)
            .styled("medal", style, kind.tier.rawValue, state, face.count > 2 ? "wordy" : "brief")
    }

    /// "3 of 10".
    var tally: String { "\(caught.grouped) of \(kind.codes.count.grouped)" }

    private static let symbols = [
        "sexts": "×6", "units": "001", "hundred-thousands": "100k", "counting": "123", "fibonacci": "Fib",
        "pi": "π", "tau": "τ", "e": "e", "phi": "φ", "root-two": "√2", "apery": "ζ", "euler-gamma": "γ",
        "light-speed": "c", "planck": "h", "avogadro": "mol", "gravitation": "G", "elementary-charge": "e⁻",
        "boltzmann": "k", "fine-structure": "α", "permittivity": "ε₀", "repeated-twos": "ABAB", "tens": "010",
        "near-counting": "12?", "quints": "×5", "near-sexts": "5/6", "palindrome": "ABA",
        "repeated-threes": "ABC", "quads": "×4", "trips": "×3",
    ]
}
