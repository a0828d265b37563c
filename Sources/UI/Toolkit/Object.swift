import CAdwaita
import Platform

/// Owns one reference to a GObject. GTK keeps its own, so a widget may outlive this value.
///
/// The object keeps its handlers. A handler that captures the object or an ancestor must do so weakly.
@MainActor
package class Object {
    private nonisolated let owned: Owned<OpaquePointer>
    private var isQuiet = false
    /// The objects made in this turn of the main loop. Swift would free the temporary in `f(Label().cast())`
    /// before `f` runs, so every new object lives at least until the main loop's next turn.
    private static var newborn: [Owned<OpaquePointer>] = []

    /// Takes ownership of a new object's reference, floating or full.
    init(new pointer: UnsafeMutableRawPointer!) {
        owned = Owned(OpaquePointer(g_object_take_ref(pointer)))
        if Self.newborn.isEmpty { MainLoop.post { Self.newborn = [] } }
        Self.newborn.append(owned)
    }

    init(borrowing pointer: UnsafeMutableRawPointer!) { owned = Owned(OpaquePointer(g_object_ref(pointer))) }

    var raw: UnsafeMutableRawPointer { owned.raw }

    /// C's cast macros: the object as whichever of its types a function takes.
    func cast<Instance>() -> UnsafeMutablePointer<Instance> { raw.assumingMemoryBound(to: Instance.self) }
    func cast() -> OpaquePointer { owned.pointer }

    /// Connects a handler to a signal. One marshaller serves every signal, so no function pointer is ever
    /// cast.
    func connect(_ signal: String, _ handler: @escaping Emission.Handler) {
        let box = Platform.Box<Emission.Handler>.retain(handler)
        let closure = g_closure_new_simple(guint(MemoryLayout<ClosureLayout>.size), nil)
        g_closure_add_finalize_notifier(closure, box) { box, _ in releaseBox(box) }
        g_closure_set_meta_marshal(closure, box) { _, result, count, values, _, box in
            let arguments = UnsafeBufferPointer(start: values, count: Int(count)).dropFirst()
            Platform.Box<Emission.Handler>.value(at: box)?(
                Emission(arguments: arguments.map(Value.init), result: result))
        }
        g_signal_connect_closure(raw, signal, closure, 0)
    }

    /// Connects to a signal that the user causes. Changes made inside `quietly` do not call the handler.
    func onUser(_ signal: String, _ handler: @escaping MainLoop.Handler) {
        connect(signal) { [weak self] _ in if self?.isQuiet != true { handler() } }
    }

    func quietly(_ change: () -> Void) {
        isQuiet = true
        change()
        isQuiet = false
    }
}

extension Object: Equatable {
    package nonisolated static func == (left: Object, right: Object) -> Bool {
        left.owned.raw == right.owned.raw
    }
}

/// The layout of `GClosure`, whose bit fields hide its size from Swift: one word of those, and three
/// pointers.
private typealias ClosureLayout = (Int, Int, Int, Int)

/// One emission of a signal.
struct Emission {
    typealias Handler = @MainActor (Emission) -> Void

    /// The signal's arguments, without the instance.
    let arguments: [Value]
    fileprivate let result: UnsafeMutablePointer<GValue>?

    func answer(_ flag: Bool) { g_value_set_boolean(result, flag.gboolean) }
    func answer(_ number: Int32) { g_value_set_int(result, number) }
    func answer(taking object: UnsafeMutableRawPointer?) { g_value_take_object(result, object) }
}

/// A borrowed `GValue`.
struct Value {
    private let value: GValue

    init(_ value: GValue) { self.value = value }

    var type: GType { value.g_type }
    var int: Int32 { withUnsafePointer(to: value, g_value_get_int) }
    var double: Double { withUnsafePointer(to: value, g_value_get_double) }
    var number: Int { Int(withUnsafePointer(to: value, g_value_get_uint)) }
    var flags: UInt32 { withUnsafePointer(to: value, g_value_get_flags) }
    var string: String { withUnsafePointer(to: value, g_value_get_string).map { String(cString: $0) } ?? "" }
    var object: UnsafeMutableRawPointer? { withUnsafePointer(to: value, g_value_get_object) }
    var boxed: UnsafeMutableRawPointer? { withUnsafePointer(to: value, g_value_get_boxed) }
    /// The value inside a `G_TYPE_VALUE`.
    var inner: Value? { boxed.map { Value($0.load(as: GValue.self)) } }
}

extension Bool {
    var gboolean: gboolean { self ? 1 : 0 }
}

extension OpaquePointer? {
    var raw: UnsafeMutableRawPointer? { UnsafeMutableRawPointer(self) }
}
