import Access
import Testing

private func node(_ mediaClass: String, _ name: String, role: String = "", hasDevice: Bool = false)
    -> VideoGraph.Node
{
    VideoGraph.Node(mediaClass: mediaClass, name: name, role: role, hasDevice: hasDevice)
}

private let kwin = node("Stream/Output/Video", "kwin_wayland")
private let virtualCamera = node("Video/Source", "obs", role: "Camera")

@Test(
    arguments: [
        (kwin, [], true), (kwin, ["plasmashell"], false), (kwin, ["firefox"], true),
        (kwin, ["plasmashell", "firefox"], true),
        (node("Stream/Output/Video", "gnome-shell"), [], true),
        (node("Video/Source", "xdg-desktop-portal-wlr"), [], true),
        (virtualCamera, [], false), (virtualCamera, ["firefox"], true),
        (node("Video/Source", "webcam", role: "Camera", hasDevice: true), ["firefox"], false),
        (node("Stream/Output/Audio", "player"), ["speakers"], false),
    ] as [(VideoGraph.Node, [String], Bool)])
func whatCountsAsAShare(source: VideoGraph.Node, readers: [String], isShared: Bool) {
    var graph = VideoGraph()
    for (reader, id) in zip(readers, UInt32(10)...) {
        graph.link(id: id + 10, source: 1, reader: id)
        _ = graph.add(node("Stream/Input/Video", reader), id: id, isNew: false)
    }
    _ = graph.add(source, id: 1, isNew: false)
    #expect(graph.isShared == isShared)
}

@Test func aThumbnailIsNoShareAtAnyMomentOfItsLife() {
    var graph = VideoGraph()
    let steps: [(inout VideoGraph) -> Void] = [
        { _ = $0.add(kwin, id: 1, isNew: true) },
        { _ = $0.add(node("Stream/Input/Video", "plasmashell"), id: 2, isNew: true) },
        { $0.link(id: 3, source: 1, reader: 2) }, { $0.endWait(for: 1) }, { $0.remove(id: 2) },
        { $0.remove(id: 3) },
        { $0.remove(id: 1) },
    ]
    for step in steps {
        step(&graph)
        #expect(!graph.isShared)
    }
    // The next stream has the same id, and nobody reads it.
    _ = graph.add(kwin, id: 1, isNew: true)
    graph.endWait(for: 1)
    #expect(graph.isShared)
}
