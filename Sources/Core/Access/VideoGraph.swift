/// PipeWire's video nodes and the links between them, which tell whether the screen is shared.
package struct VideoGraph: Sendable {
    package struct Node: Sendable {
        fileprivate let mediaClass: String
        fileprivate let name: String
        fileprivate let role: String
        fileprivate let hasDevice: Bool

        package init(mediaClass: String, name: String, role: String, hasDevice: Bool) {
            self.mediaClass = mediaClass
            self.name = name
            self.role = role
            self.hasDevice = hasDevice
        }

        /// GNOME and Plasma make a stream, and wlroots a source that, unlike a real camera, has no device.
        fileprivate var mayShowScreen: Bool {
            mediaClass == "Stream/Output/Video" || mediaClass == "Video/Source" && !hasDevice
        }
    }

    /// How long the shell may take to begin reading a thumbnail.
    package static let thumbnailMilliseconds: Int = 500

    private var nodes: [UInt32: Node] = [:]
    private var links: [UInt32: (source: UInt32, reader: UInt32)] = [:]
    /// KWin's new streams. It makes the same for a thumbnail as for a share, and only the reader differs.
    private var thumbnails: Set<UInt32> = []
    private var readByShell: Set<UInt32> = []

    package init() {}

    /// A stream of the screen counts even before it is read, so that its first frame has no code. A thumbnail and a
    /// virtual camera count only while another program reads them.
    package var isShared: Bool {
        nodes.contains { id, node in
            let mayBeHarmless = node.role == "Camera" || thumbnails.contains(id) || readByShell.contains(id)
            // A reader that has gone may leave its link behind for a moment.
            let isRead = links.values.contains {
                $0.source == id && nodes[$0.reader] != nil && !isShell($0.reader)
            }
            return node.mayShowScreen && (isRead || !mayBeHarmless)
        }
    }

    /// Returns whether it may be a thumbnail. If so, call `endWait` once the shell has had its time.
    package mutating func add(_ node: Node, id: UInt32, isNew: Bool) -> Bool {
        nodes[id] = node
        // At the first listing, a link can come before its reader.
        noteShellsReading()
        return isNew && node.name == "kwin_wayland" && thumbnails.insert(id).inserted
    }

    package mutating func endWait(for id: UInt32) { thumbnails.remove(id) }

    package mutating func link(id: UInt32, source: UInt32, reader: UInt32) {
        links[id] = (source, reader)
        noteShellsReading()
    }

    package mutating func remove(id: UInt32) {
        nodes[id] = nil
        links[id] = nil
        thumbnails.remove(id)
        readByShell.remove(id)
    }

    private mutating func noteShellsReading() {
        readByShell.formUnion(links.values.filter { isShell($0.reader) }.map(\.source))
    }

    private func isShell(_ id: UInt32) -> Bool { nodes[id]?.name == "plasmashell" }
}
