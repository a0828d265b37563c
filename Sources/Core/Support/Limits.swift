/// Size limits. Larger input is refused at once, with a message that names the limit.
package enum Limits {
    package static let configBytes: Int = 1 << 20
    package static let importBytes: Int = 64 << 20
    /// The size of one of our backups. They hold every picture, so they may be larger than an import.
    package static let backupBytes: Int = 1 << 30
    package static let nesting: Int = 64
    package static let imagePixels: Int = 100_000_000
    package static let keyDerivationBytes: Int = 2 << 30
    package static let accounts: Int = 10_000
    /// The size of one account. Keyrings are made for passwords, and a longer value can break them for every
    /// app.
    package static let accountBytes: Int = 64 << 10
    package static let horizonGets: Int = 100_000
    package static let rememberedPopups: Int = 100_000
    /// The codes that all custom masks may spell out together, which bounds the time to compile them.
    package static let customCodes: Int = 10_000_000
    /// The Unix seconds that we compute with: 1970 to the end of the year 9999.
    package static let times: ClosedRange<Int> = 0...253_402_300_799
}
