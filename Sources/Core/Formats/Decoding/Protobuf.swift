import Support

/// The fields of a protocol buffer message, in the order that they were written.
package struct Protobuf {
    package enum Value: Equatable {
        case number(UInt64)
        case bytes(ArraySlice<UInt8>)
    }

    private var rest: ArraySlice<UInt8>

    package init(_ message: ArraySlice<UInt8>) { rest = message }

    package mutating func next() throws(Failure) -> (field: UInt64, value: Value)? {
        guard !rest.isEmpty else { return nil }
        let tag = try varint()
        let value: Value =
            switch tag & 7 {
            case 0: .number(try varint())
            case 1: .bytes(try take(8))
            case 2: .bytes(try take(varint()))
            case 5: .bytes(try take(4))
            default: throw .badInput("it is malformed")
            }
        return (tag >> 3, value)
    }

    /// Writes the fields of a message.
    package static func message(_ fields: [(field: UInt64, value: Value)]) -> [UInt8] {
        fields.flatMap { field, value in
            switch value {
            case .number(let number): varint(field << 3) + varint(number)
            case .bytes(let bytes): varint(field << 3 | 2) + varint(UInt64(bytes.count)) + bytes
            }
        }
    }

    private static func varint(_ number: UInt64) -> [UInt8] {
        number < 0x80 ? [UInt8(number)] : [UInt8(number & 0x7F) | 0x80] + varint(number >> 7)
    }

    private mutating func varint() throws(Failure) -> UInt64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: 64, by: 7) {
            guard let byte = rest.popFirst() else { throw .cutShort }
            value |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        throw .badInput("it is malformed")
    }

    private mutating func take(_ count: UInt64) throws(Failure) -> ArraySlice<UInt8> {
        try rest.take(Int(clamping: count))[...]
    }
}
