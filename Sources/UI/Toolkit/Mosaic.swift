import CAdwaita
import Platform

/// Rows of rounded tiles in one colour, each as bright as its owner says.
package final class Mosaic: Widget {
    /// From 0 for a dark tile to 1 for a lit one. Above that it flashes white and swells, up to 2.
    package typealias Brightness = @MainActor (_ index: Int) -> Double

    private static let gap = 3.0

    package init(count: Int, columns: Int, rowHeight: Int32, colour: String, brightness: @escaping Brightness)
    {
        typealias Painter = @MainActor (OpaquePointer?, _ width: Double) -> Void
        super.init(new: checkem_picture_area_new())
        var ink = GdkRGBA()
        gdk_rgba_parse(&ink, colour)
        let paint: Painter = { [ink] context, width in
            let pitch = (x: width / Double(columns), y: Double(rowHeight))
            for index in 0..<count {
                let level = brightness(index)
                let flash = max(level - 1, 0)
                func channel(_ value: Float) -> Double { Double(value) + (1 - Double(value)) * flash }
                cairo_set_source_rgba(
                    context, channel(ink.red), channel(ink.green), channel(ink.blue),
                    0.13 + 0.87 * min(level, 1))
                let inset = Self.gap / 2 * (1 - flash)
                Self.addTile(
                    to: context, x: Double(index % columns) * pitch.x + inset,
                    y: Double(index / columns) * pitch.y + inset,
                    width: pitch.x - 2 * inset, height: pitch.y - 2 * inset)
                cairo_fill(context)
            }
        }
        gtk_drawing_area_set_content_height(cast(), Int32((count + columns - 1) / columns) * rowHeight)
        gtk_drawing_area_set_draw_func(
            cast(),
            { _, context, width, _, box in Platform.Box<Painter>.value(at: box)?(context, Double(width)) },
            Platform.Box<Painter>.retain(paint), { releaseBox($0) })
    }

    package func repaint() { gtk_widget_queue_draw(cast()) }

    private static func addTile(
        to context: OpaquePointer?, x: Double, y: Double, width: Double, height: Double
    ) {
        let radius = 3.0
        let right = x + width - radius
        let bottom = y + height - radius
        cairo_new_sub_path(context)
        for (quarter, centre) in [
            (right, bottom), (x + radius, bottom), (x + radius, y + radius), (right, y + radius),
        ].enumerated() {
            cairo_arc(
                context, centre.0, centre.1, radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
        }
        cairo_close_path(context)
    }
}
