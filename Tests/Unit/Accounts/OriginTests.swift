import Names
import Testing

// The expected values are what `new URL(address).origin` gives in a browser.
@Test(arguments: [
    ("Example.org", "https://example.org"), (" HTTPS://example.org:443/a b?c#%", "https://example.org"),
    ("example.org:8443/login", "https://example.org:8443"),
    ("https://example.org?x=http://a/b", "https://example.org"),
    ("example.org/?next=https://other.example", "https://example.org"),
    ("http://localhost:80", "http://localhost"), ("http://127.0.0.1:81", "http://127.0.0.1:81"),
    ("http://[::1]:81/", "http://[::1]:81"), ("Bücher.example", "https://xn--bcher-kva.example"),
    ("\u{430}pple.com", "https://xn--pple-43d.com"), ("xn--fa-hia.de", "https://xn--fa-hia.de"),
])
func anAddressGivesItsOrigin(address: String, origin: String) throws {
    #expect(try Origin(address).text == origin)
}

@Test(arguments: [
    "", "http://example.org", "http://127.0.0.1.evil.example", "http://localhost.evil.example",
    "ftp://localhost",
    "https://good.example@evil.example", "https://evil.example\\good.example", "https://*.example",
    "https://",
    "https://a.example:99999", "https://a b.example", "https://a\u{202E}b.example", "\u{FF45}xample.org",
    "androidapp://org.example",
])
func whatIsNoSafeSiteIsRefused(address: String) { #expect(throws: (any Error).self) { try Origin(address) } }
