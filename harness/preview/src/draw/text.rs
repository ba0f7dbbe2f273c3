//! Lines of text.

use zeno::{Fill, Transform};

use super::canvas::{Path, pen};
use super::{Canvas, Color, DIM, INK, PAPER, Spot};

/// How far the baseline is below the middle of a line, in sizes.
const BASELINE: f32 = 0.37;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    pub size: f32,
    pub color: Color,
    pub is_strong: bool,
}

impl Look {
    pub const fn plain(size: f32) -> Self {
        Self { size, color: INK, is_strong: false }
    }

    pub const fn strong(size: f32) -> Self {
        Self { is_strong: true, ..Self::plain(size) }
    }

    pub const fn dim(size: f32) -> Self {
        Self { color: DIM, ..Self::plain(size) }
    }
}

impl Canvas {
    /// `at` is the left end of the line, half way up.
    pub fn text(&mut self, text: &str, [x, y]: Spot, look: Look) {
        let baseline = ((y + BASELINE * look.size) * self.scale).round() / self.scale;
        self.write(text, [x, baseline], look);
    }

    pub fn text_centred(&mut self, text: &str, [x, y]: Spot, look: Look) {
        let width = self.width_of(text, look);
        self.text(text, [x - width / 2.0, y], look);
    }

    pub fn text_ending(&mut self, text: &str, [x, y]: Spot, look: Look) {
        let width = self.width_of(text, look);
        self.text(text, [x - width, y], look);
    }

    /// A number on a disc, which ties a place in a picture to a line in a list.
    pub fn pin(&mut self, number: usize, center: Spot, color: Color) {
        self.disc(center, 12.0, PAPER);
        self.disc(center, 10.5, color);
        let look = Look { color: PAPER, ..Look::strong(if number < 100 { 12.0 } else { 9.0 }) };
        self.text_centred(&number.to_string(), center, look);
    }

    pub fn width_of(&mut self, text: &str, look: Look) -> f32 {
        text.chars().map(|character| self.fonts.glyph(character).advance).sum::<f32>() * look.size
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&mut self, text: &str, width: f32, look: Look) -> String {
        if self.fitting(text, width, look) == text.len() {
            return text.to_owned();
        }
        format!("{}…", text[..self.fitting(text, width - look.size, look)].trim_end())
    }

    /// Breaks at spaces where there are any. The last line is cut short if more remains.
    pub fn wrapped(&mut self, text: &str, width: f32, lines_max: usize, look: Look) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while lines.len() + 1 < lines_max {
            let fits = self.fitting(rest, width, look);
            if fits == rest.len() {
                break;
            }
            let (line, after) = rest.split_at(rest[..fits].rfind(' ').unwrap_or(fits));
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines.push(self.shortened(rest, width, look));
        lines
    }

    /// How many bytes of `text` fit in `width`.
    fn fitting(&mut self, text: &str, width: f32, look: Look) -> usize {
        let mut used = 0.0;
        let mut overflows = |character| {
            used += self.fonts.glyph(character).advance * look.size;
            used > width
        };
        text.char_indices().find(|&(_, it)| overflows(it)).map_or(text.len(), |(at, _)| at)
    }

    fn write(&mut self, text: &str, [mut x, baseline]: Spot, look: Look) {
        let mut path = Path::new();
        for character in text.chars() {
            let glyph = self.fonts.glyph(character);
            let own = Transform::scale(look.size, look.size).then_translate(x, baseline);
            path.extend(glyph.path.iter().map(|step| step.transform(&own)));
            x += glyph.advance * look.size;
        }
        self.paint(&path, Fill::NonZero.into(), look.color);
        // A bold face would double the font's size.
        if look.is_strong {
            self.paint(&path, pen(look.size / 28.0).into(), look.color);
        }
    }
}
