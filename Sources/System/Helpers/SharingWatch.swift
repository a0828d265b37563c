import Platform

/// Follows whether the screen is shared, for a program that shows codes for as long as it runs.
@MainActor
package final class SharingWatch {
    private var watch: AudienceWatch?
    private let retry = Retry()

    /// Whether the first reading has come, or has been given up.
    package private(set) var isKnown: Bool = false
    /// A share lasts until a helper says that it is over, even if the one that saw it has died.
    package private(set) var isShared: Bool = false
    /// Until the first reading, codes stay hidden.
    package var hidesCodes: Bool { !isKnown || isShared }

    package init(changed: @escaping MainLoop.Handler) {
        watch = AudienceWatch(idleSeconds: nil) { [weak self] in
            guard let self, let watch, watch.hasHelper else { return }
            isShared = watch.reading.isShared == true
            changed()
        } ended: { [weak self] in
            self?.retry.schedule { [weak self] in self?.watch?.look() }
        }
        watch?.look { [weak self] in
            self?.isKnown = true
            changed()
        }
    }
}
