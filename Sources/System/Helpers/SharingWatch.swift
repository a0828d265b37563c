import Platform

/// Follows whether the screen is shared, for a program that shows codes for as long as it runs.
@MainActor
package final class SharingWatch {
    private var watch: AudienceWatch?
    private var isKnown = false

    /// Until the first reading, codes stay hidden.
    package var hidesCodes: Bool { !isKnown || isShared }
    package var isShared: Bool { watch?.reading.isShared == true }

    package init(changed: @escaping MainLoop.Handler) {
        watch = AudienceWatch(idleSeconds: nil, changed: changed)
        watch?.look { [weak self] in
            self?.isKnown = true
            changed()
        }
    }
}
