import Platform
import Testing

@Test("Removing a key that is gone does not keep the next from being shared")
func removingTwice() {
    let name = "checkem-test:\(UInt64.random(in: 0 ... .max))"
    let isShared = KernelKeys.store([1], as: name, seconds: 60)
    KernelKeys.remove(name)
    KernelKeys.remove(name)
    #expect(KernelKeys.value(named: name) == nil)
    #expect(KernelKeys.store([2], as: name, seconds: 60) == isShared)
    #expect(KernelKeys.value(named: name) == [2])
    KernelKeys.remove(name)
}
