import Platform

/// oo7-daemon, which takes the place of GNOME Keyring.
struct OO7: Quirks {
    let millisecondsToSave: Int? = nil
    let savesEdits = false
    let deletesByAttributes = true

    var files: [String] { Self.dataFiles(in: "keyrings/v1", ending: ".keyring") }
}
