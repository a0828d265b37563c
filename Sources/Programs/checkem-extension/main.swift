import Glibc
import Identity
import Platform
import Support

// Writes the browser's extension into a folder, in each form that a browser or a store takes, and prints its id in Chromium.

/// The extension's files by their names. A `key` gives an unpacked extension the id of the packed one.
func files(key: [UInt8]? = nil) throws -> [(name: String, bytes: [UInt8])] {
    let fields = "\"version\": \"\(Product.version)\"" + (key.map { ", \"key\": \"\($0.base64)\"" } ?? "")
    let manifest = String(decoding: PackageResources.manifest_json, as: UTF8.self).replacing(
        "\"version\": \"0\"", with: fields)
    return [
        ("manifest.json", Array(manifest.utf8)), ("background.js", PackageResources.background_js),
        ("page.js", PackageResources.page_js), ("icon.png", PackageResources.icon_png),
        ("_locales/en/messages.json", PackageResources.messages_json),
    ] + (try translations())
}

/// The extension's words in each other language, from the folder beside this program.
func translations() throws -> [(name: String, bytes: [UInt8])] {
    guard let folder = Paths.beside([""], "extension-locales").first(where: Files.exists) else { return [] }
    return try Files.listing(of: folder).sorted().map { file in
        (
            "_locales/\(file.dropLast(".json".count))/messages.json",
            try Files.read("\(folder)/\(file)", limit: Limits.importBytes)
        )
    }
}

func pack(into folder: String) throws -> String {
    let archive = try zipArchive(of: files())
    let key = try PackingKey(keptAt: folder + "/packing-key")
    try Files.save(archive, to: folder + "/checkem.zip")
    try Files.save(key.crx(of: archive), to: folder + "/checkem.crx")
    for file in try files(key: key.publicHalf) {
        try Files.save(file.bytes, to: "\(folder)/extension/\(file.name)")
    }
    return key.extensionID
}

guard CommandLine.arguments.count == 2, CommandLine.arguments[1].hasPrefix("/") else {
    print("checkem-extension packs the browser's extension for checkem, and is not for running by hand")
    exit(2)
}
HelperMessage<String>.serve { try HelperMessage.send(pack(into: CommandLine.arguments[1])) }
