import Support

/// Bytes from the kernel's generator, fit for keys, salts and ids.
package func randomBytes(_ count: Int) -> [UInt8] {
    var generator = SystemRandomNumberGenerator()
    return (0..<count).map { _ in generator.next() }
}

/// Random hexadecimal digits, up to 16 of them.
package func randomID(digits: Int) -> String {
    String(UInt64.random(in: 0 ... .max).padded(to: 16, radix: 16).suffix(digits))
}
