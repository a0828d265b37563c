import Foundation
import TestSupport
import Testing

@Test("The check of the layers names each kind of wrong import")
func layers() throws {
    let package = try Scratch()
    try package.write(
        "Package.swift",
        """
        // swift-tools-version: 6.2
        import PackageDescription
        let package = Package(name: "wrong", targets: [
            .target(name: "CGLib", path: "Sources/C/CGLib"),
            .target(name: "Low", dependencies: ["High"], path: "Sources/Core/Low"),
            .target(name: "High", path: "Sources/App/High"),
            .target(name: "Idle", dependencies: ["Low"], path: "Sources/App/Idle"),
        ])
        """)
    try package.write("Sources/Core/Low/Low.swift", "internal import High")
    try package.write("Sources/App/High/High.swift", "import CGLib\nimport Glibc")
    let result = try Child(
        [Checkout.root + "/scripts/check-layers.py", package.path],
        environment: ProcessInfo.processInfo.environment
    ).wait()
    #expect(result.status == 1)
    #expect(
        result.err.split(separator: "\n") == [
            "check-layers: Low is in Core and may not import High, which is in App",
            "check-layers: Low must not link CGLib",
            "check-layers: High imports CGLib without declaring it",
            "check-layers: Idle declares Low without importing it",
        ])
}
