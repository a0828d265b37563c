internal import FoundationEssentials

extension [UInt8] {
    /// Decodes standard or URL-safe base64, with or without padding and line breaks.
    package init?(base64 text: some Sequence<UInt8>) {
        var standard: [UInt8] = text.compactMap { byte in
            switch Unicode.Scalar(byte) {
            case "-": UInt8(ascii: "+")
            case "_": UInt8(ascii: "/")
            case "=", "\n", "\r": nil
            default: byte
            }
        }
        standard += repeatElement(UInt8(ascii: "="), count: -standard.count & 3)
        guard let data = Data(base64Encoded: Data(standard)) else { return nil }
        self.init(data)
    }

    package var base64: String { Data(self).base64EncodedString() }

}
