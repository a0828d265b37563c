import Arguments
import Browsers
import Context
import Desktop
import Support
import Terminal

/// `checkem setup browser`.
@MainActor
enum BrowserSteps {
    nonisolated static let remove = Option(
        "remove", "with browser, take the extension and its host away again")

    static func install(_ context: Context) throws {
        let setup = BrowserSetup(context.locations)
        try setup.install()
        for browser in Browser.found {
            let state = try setup.state(of: browser)
            try Console.print("\(browser.name): \(state.explanation.text)")
            if case .needsRoot(let command) = state {
                try Console.print("    " + Administrator.line(for: command))
            }
        }
    }

    static func uninstall(_ context: Context) throws {
        let command = try BrowserSetup(context.locations).remove()
        try Console.print(
            "The extension is gone once each browser has been started anew. Your accounts keep their sites.")
        if let command {
            try Console.print(
                "Firefox ESR keeps the extension until you run:\n    \(Administrator.line(for: command))")
        }
    }
}
