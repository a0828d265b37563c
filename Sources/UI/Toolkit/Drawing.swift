import CAdwaita
import Platform

/// A square that its owner paints.
package final class Drawing: Widget {
    package typealias Painter = @MainActor (Canvas) -> Void

    package init(side: Int32, paint: @escaping Painter) {
        super.init(new: checkem_picture_area_new())
        gtk_drawing_area_set_content_width(cast(), side)
        gtk_drawing_area_set_content_height(cast(), side)
        gtk_drawing_area_set_draw_func(
            cast(),
            { area, context, width, height, box in
                var colour = GdkRGBA()
                gtk_style_context_get_color(
                    gtk_widget_get_style_context(Widget(borrowing: area).cast()), &colour)
                Platform.Box<Painter>.value(at: box)?(
                    Canvas(context: context, colour: colour, side: Double(min(width, height))))
            }, Platform.Box<Painter>.retain(paint), { releaseBox($0) })
        aligned(x: .center, y: .center)
    }

    package func repaint() { gtk_widget_queue_draw(cast()) }
}

/// Paints in the widget's CSS colour.
package struct Canvas {
    fileprivate let context: OpaquePointer?
    fileprivate let colour: GdkRGBA
    package let side: Double

    /// Draws a part of the largest circle that fits. Turns count clockwise from the top.
    package func arc(turns: ClosedRange<Double>, thickness: Double, opacity: Double = 1) {
        useColour(opacity)
        cairo_set_line_width(context, thickness)
        cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
        let start = (turns.lowerBound - 0.25) * 2 * .pi
        let end = (turns.upperBound - 0.25) * 2 * .pi
        cairo_arc(context, side / 2, side / 2, (side - thickness) / 2, start, end)
        cairo_stroke(context)
    }

    /// Fills cells of a centred grid, each a whole number of pixels so that its edges stay sharp.
    package func grid(cells count: Int, isFilled: (_ x: Int, _ y: Int) -> Bool) {
        useColour(1)
        let cell = (side / Double(count)).rounded(.down)
        let margin = ((side - cell * Double(count)) / 2).rounded(.down)
        for y in 0..<count {
            for x in 0..<count where isFilled(x, y) {
                cairo_rectangle(context, margin + Double(x) * cell, margin + Double(y) * cell, cell, cell)
            }
        }
        cairo_fill(context)
    }

    private func useColour(_ opacity: Double) {
        cairo_set_source_rgba(
            context, Double(colour.red), Double(colour.green), Double(colour.blue),
            Double(colour.alpha) * opacity)
    }
}
