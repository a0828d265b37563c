extension KeePass {
    /// The names of the recycle bin, which depend on the language that the database was made in.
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

    /// Sets a login's folder from its group path, which starts with the root group. A CSV export marks the
    /// recycle bin only by its name.
    static func file(_ login: inout Login, under path: String) {
        let folders = path.split(separator: "/").dropFirst()
        login.folder = folders.joined(separator: "/")
        login.isTrashed = folders.first.map { binNames.contains($0.lowercased()) } == true
    }
}
