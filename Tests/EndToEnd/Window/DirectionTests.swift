import TestSupport
import Testing

@Test(
    "In a right-to-left locale a code's halves are drawn in the order in which they are typed",
    arguments: ["ar_EG", "he_IL"])
func codeReadsLeftToRight(locale: String) throws {
    try TestWindow.run { window, desktop in
        let key = "JBSWY3DPEHPK3PXP"
        let period = 1 << 30
        try desktop.must("checkem", "add", input: "otpauth://totp/Acme:ada?secret=\(key)&period=\(period)")
        let code = try desktop.must("oathtool", "--totp", "--base32", "-s", "\(period)", key)
        let english = desktop.environment
        desktop.environment.merge(try desktop.variables(speaking: locale)) { $1 }
        try window.open()
        desktop.environment = english
        let picture = desktop.home + "/screen.png"
        try waitUntil("the pixels read \(code) from the left") {
            try desktop.must("import", "-window", "root", "-colorspace", "Gray", "-resize", "250%", picture)
            let text = try desktop.must("env", "OMP_THREAD_LIMIT=1", "tesseract", picture, "-", "--psm", "11")
            return text.filter { !$0.isWhitespace }.contains(code)
        }
    }
}
