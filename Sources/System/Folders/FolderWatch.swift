import Platform
import Support

/// Says when a folder of the user's has changed, and never touches it. A helper sets the watches on our inotify
/// descriptor, so a folder that hangs stops only the helper. Where no change is signalled, it looks every two minutes.
@MainActor
package final class FolderWatch {
    /// What the helper has found.
    struct Look: Codable, Sendable {
        let watches: [CInt: Set<String>]
        let listing: FolderListing?
        let isSignalled: Bool
        let fault: Failure?

        init(at folder: String, suffixes: [String], with inotify: Inotify) {
            do {
                try inotify.watchRoute(toFolder: folder)
                fault = nil
            } catch {
                fault = error.at(.changesNoticedLate, ["path": Paths.abbreviated(folder)])
            }
            watches = inotify.names
            // The job that reads the folder reports why it cannot be listed.
            listing = try? FolderListing(folder, suffixes: suffixes)
            isSignalled = fault == nil && Mount.of(folder)?.signalsChanges != false
        }
    }

    private static let pollMilliseconds = 120_000

    /// The folder as it was last seen. Nil if it is missing, unreadable or silent.
    package private(set) var listing: FolderListing?
    /// Why changes are noticed late, while they are.
    package private(set) var fault: Failure?

    private let folder: String
    private let suffixes: [String]
    private let polls: Bool
    private let changed: MainLoop.Handler
    private lazy var settled = Debouncer { [weak self] in self?.look(hasEvent: true) }
    private var inotify: Inotify?
    private var sources: [Subscription] = []
    private var isLooking = false
    private var isStale = false

    /// `changed` is also called after the first look. Without `polls`, only the changes that are signalled count.
    package init(folder: String, suffixes: [String], polls: Bool, changed: @escaping MainLoop.Handler) {
        self.folder = folder
        self.suffixes = suffixes
        self.polls = polls
        self.changed = changed
        look(hasEvent: true)
    }

    private func look(hasEvent: Bool) {
        isStale = isLooking
        guard !isLooking else { return }
        // Events wait in the kernel until the helper has said which watches they belong to.
        sources = []
        do {
            // inotify says nothing when a drive is mounted over the folder that it watches.
            sources = [try MainLoop.whenMountsChange { [unowned self] in look(hasEvent: false) }]
            let inotify = try self.inotify ?? Inotify()
            self.inotify = inotify
            isLooking = true

            let task = FolderTask.watch(folder, suffixes: suffixes, watches: inotify.names)
            inBackground { [folder, number = inotify.descriptor.number] in
                try UserFolders().ask(task, about: folder, sharing: number) as Look
            } then: { [weak self, inotify] result in
                withExtendedLifetime(inotify) { self?.finish(result, hasEvent: hasEvent) }
            }
        } catch {
            finish(
                .failure(Failure(error).at(.changesNoticedLate, ["path": Paths.abbreviated(folder)])),
                hasEvent: true)
        }
    }

    private func finish(_ result: Result<Look, any Error>, hasEvent: Bool) {
        isLooking = false
        let before = listing
        switch result {
        case .success(let look):
            inotify?.names = look.watches
            listing = look.listing
            fault = look.fault
        case .failure(let error):
            listing = nil
            // The job reports a folder that does not answer.
            fault = Failure(error).code == .folderSilent ? nil : Failure(error)
        }
        if let inotify {
            sources.append(
                MainLoop.whenReadable(inotify.descriptor.number) { [unowned self] in
                    if !inotify.read().isEmpty { settled.poke() }
                })
        }
        if polls && (try? result.get())?.isSignalled != true {
            sources.append(
                MainLoop.after(milliseconds: Self.pollMilliseconds) { [unowned self] in
                    look(hasEvent: fault != nil)
                })
        }
        if isStale { look(hasEvent: true) }
        if hasEvent || listing != before { changed() }
    }
}
