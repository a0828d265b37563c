extension KeePass {
    /// A database calls its recycle bin by this word in the language that it was made in.
    private static let binNames: Set = [
        "recycle bin", "cestino", "corbeille", "coș de gunoi", "keranjang sampah", "kosz", "koš",
        "koš za smeće",
        "kuka", "kôš", "lixeira", "lomtár", "papelera", "papelera de reciclaje", "paperera", "papierkorb",
        "papirkurv", "papperskorg", "papperskorgen", "prullenbak", "prügikast", "reciclagem", "roskakori",
        "çöp kutusu", "šiukšlinė", "κάδος ανακύκλωσης", "корзина", "корпа за отпатке", "кошик", "кошче",
        "смітник",
        "סל־מחזור", "سلة المهملات", "ප්\u{200D}රතිචක්\u{200D}රීකරණ බඳුන", "ถังขยะ", "အမှိုက်ပုံး", "ゴミ箱", "ごみ箱",
        "回收桶", "回收站", "휴지통",
    ]

    /// A CSV export marks the bin in no other way. `path` starts with the root group, which is no folder.
    static func file(_ login: inout Login, under path: String) {
        let folders = path.split(separator: "/").dropFirst()
        login.folder = folders.joined(separator: "/")
        login.isTrashed = folders.first.map { binNames.contains($0.lowercased()) } == true
    }
}
