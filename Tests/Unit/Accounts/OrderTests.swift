import Accounts
import TestSupport
import Testing

@Test("Any move puts the account where it was asked to, whatever the orders were")
func moves() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<200 {
        var list = try (0..<random.int(1...6)).map { _ in
            var account = try random.account()
            account.order = random.pick([nil, 0, 1, 2, 1024, 5000, .max, .min])
            return account
        }.inListOrder
        let source = random.int(0...list.count - 1)
        let destination = random.int(0...list.count - 1)
        var expected = list.map(\.id)
        expected.insert(expected.remove(at: source), at: destination)
        let orders = list.orders(moving: source, to: destination)
        for index in list.indices { list[index].order = orders[list[index].id] ?? list[index].order }
        #expect(list.inListOrder.map(\.id) == expected)
    }
}

@Test("Among accounts that were added in turn, a move is one write", arguments: [(4, 0), (0, 4), (1, 3)])
func oneWrite(source: Int, destination: Int) throws {
    var random = SeededRandom(seed: 4)
    let list = try [Account]().nextOrders.prefix(5).map { order in
        var account = try random.account()
        account.order = order
        return account
    }
    #expect(list.orders(moving: source, to: destination).count == 1)
}
