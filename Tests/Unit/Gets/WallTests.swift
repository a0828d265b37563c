import Gets
import Testing

@Test("The wall has each rare and ultra-rare code once, and lights those that are caught")
func wall() {
    let catches = ["314159", "314159", "255555", "120021", "99555555"].map {
        Catch(time: 0, code: $0, kind: "", issuer: "", name: "", account: nil)
    }
    let wall = Wall(catches)
    let rare = Set(Kind.builtIn.filter { $0.codes.count <= 200 }.flatMap(\.codes))
    #expect(wall.bands.flatMap(\.codes).sorted() == rare.sorted())
    #expect(wall.lit == [314159, 255555, 555555])
}
