//! A page with a title above, and below it a line that says where its content comes from.

use sketchrig_protocol::Backend;

use super::{Area, Canvas, HAIRLINE, TextStyle};
use crate::product::{Photo, Product};
use crate::recipe::USUAL_SIZE;

const MARGIN: f32 = 28.0;
const HEADER: f32 = 68.0;
const FOOTER: f32 = 46.0;
const PANEL_WIDTH: f32 = 310.0;

pub(crate) struct Sheet {
    pub canvas: Canvas,
    pub body: Area,
}

impl Sheet {
    pub fn new(size: [u32; 2], title: &str, subtitle: &str, provenance: &str) -> Self {
        let fit = |axis: usize| size[axis] as f32 / USUAL_SIZE[axis] as f32;
        // Text grows more slowly than a large sheet, so that a large building gains room for labels.
        let scale = fit(0).min(fit(1)).min(fit(0).min(fit(1)).sqrt());
        let [width, height] = size.map(|side| side as f32 / scale);
        let body = Area::new([MARGIN, HEADER], [width - 2.0 * MARGIN, height - HEADER - FOOTER]);
        let mut canvas = Canvas::new(size, scale);

        let look = TextStyle::strong(23.0);
        let title = canvas.shortened(title, body.width * 0.55, look);
        canvas.text(&title, [MARGIN, 35.0], look);
        let after = MARGIN + canvas.width_of(&title, look) + 16.0;
        canvas.text(subtitle, [after, 37.0], TextStyle::dim(17.0));
        let provenance = canvas.shortened(provenance, body.width - 80.0, TextStyle::dim(13.5));
        canvas.text(&provenance, [MARGIN, height - FOOTER / 2.0], TextStyle::dim(13.5));
        canvas.text_ending(
            "Sketchrig",
            [body.right(), height - FOOTER / 2.0],
            TextStyle::dim(13.5),
        );
        Self { canvas, body }
    }

    /// Rules off the body, and divides it into room for a picture and a column for lists.
    pub fn divide(&mut self) -> (Area, Area) {
        let body = self.body;
        let (picture, column) = body.split_columns(body.width - PANEL_WIDTH, 36.0);
        let divider = body.right() - PANEL_WIDTH + 0.5;
        for y in [body.top - 0.5, body.bottom() + 0.5] {
            self.canvas.line(&[[body.left, y], [body.right(), y]], HAIRLINE, 1.0);
        }
        self.canvas.line(&[[divider, body.top], [divider, body.bottom()]], HAIRLINE, 1.0);
        (picture, column)
    }

    /// Tells `product` of any text that could not be drawn, or that depends on this machine.
    pub fn finish(self, backend: Backend, product: &mut Product) -> Photo {
        let Canvas { picture, fonts, .. } = self.canvas;
        let known = &mut product.snapshot.warnings;
        let new: Vec<_> = fonts.warnings().filter(|warning| !known.contains(warning)).collect();
        known.extend(new);
        if let borrowed @ [_, ..] = &fonts.borrowed()[..] {
            product.context.insert("system_fonts".into(), borrowed.into());
        }
        Photo::drawn(picture.png(), backend).expect("the renderer writes PNG")
    }
}
