//! Lines of text.

use unicode_linebreak::linebreaks;
use zeno::{Fill, Transform};

use super::canvas::pen;
use super::{Canvas, Color, DIM, INK, PAPER, Path, Spot};

/// How far the baseline is below the middle of a line, in sizes.
const BASELINE: f32 = 0.37;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub color: Color,
    pub is_strong: bool,
}

impl TextStyle {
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
    pub fn text(&mut self, text: &str, [x, y]: Spot, look: TextStyle) {
        let baseline = ((y + BASELINE * look.size) * self.scale).round() / self.scale;
        self.write(text, [x, baseline], look);
    }

    pub fn text_centred(&mut self, text: &str, [x, y]: Spot, look: TextStyle) {
        let width = self.width_of(text, look);
        self.text(text, [x - width / 2.0, y], look);
    }

    pub fn text_ending(&mut self, text: &str, [x, y]: Spot, look: TextStyle) {
        let width = self.width_of(text, look);
        self.text(text, [x - width, y], look);
    }

    /// A number on a disc, which ties a place in a picture to a line in a list.
    pub fn pin(&mut self, number: usize, center: Spot, color: Color) {
        self.disc(center, 12.0, PAPER);
        self.disc(center, 10.5, color);
        let look =
            TextStyle { color: PAPER, ..TextStyle::strong(if number < 100 { 12.0 } else { 9.0 }) };
        self.text_centred(&number.to_string(), center, look);
    }

    pub fn width_of(&mut self, text: &str, look: TextStyle) -> f32 {
        text.chars().map(|character| self.fonts.glyph(character).advance).sum::<f32>() * look.size
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&mut self, text: &str, width: f32, look: TextStyle) -> String {
        if self.fitting(text, width, look) == text.len() {
            return text.to_owned();
        }
        format!("{}…", text[..self.fitting(text, width - look.size, look)].trim_end())
    }

    /// Never breaks a word. One that is too wide is cut short, as is the last line if more remains.
    pub fn wrapped(
        &mut self,
        text: &str,
        width: f32,
        lines_max: usize,
        look: TextStyle,
    ) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let is_last = lines.len() + 1 >= lines_max;
            let end =
                if is_last { rest.len() } else { line_end(rest, self.fitting(rest, width, look)) };
            lines.push(self.shortened(rest[..end].trim_end(), width, look));
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// How many bytes of `text` fit in `width`.
    fn fitting(&mut self, text: &str, width: f32, look: TextStyle) -> usize {
        let mut used = 0.0;
        let mut overflows = |character| {
            used += self.fonts.glyph(character).advance * look.size;
            used > width
        };
        text.char_indices().find(|&(_, it)| overflows(it)).map_or(text.len(), |(at, _)| at)
    }

    fn write(&mut self, text: &str, [mut x, baseline]: Spot, look: TextStyle) {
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

/// The last place to break `text` that leaves at most `fits` bytes to draw, else the first.
fn line_end(text: &str, fits: usize) -> usize {
    // A room with no name goes by its id, whose words are joined by underscores.
    let hyphenated = text.replace('_', "-");
    let mut ends = linebreaks(&hyphenated).map(|(end, _)| end);
    let first = ends.next().unwrap_or(text.len());
    ends.take_while(|&end| text[..end].trim_end().len() <= fits).last().unwrap_or(first)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Guest bedroom 12", "Guest bedroom", &["Guest bedroom", "12"])]
    #[case("Bathroom/laundry", "Bathroom/lau", &["Bathroom/", "laundry"])]
    #[case("master_bedroom", "master_bed", &["master_", "bedroom"])]
    #[case("主卧室卫生间", "主卧室卫", &["主卧室卫", "生间"])]
    #[case("衣帽间 a b c", "衣", &["衣", "帽", "…"])]
    #[case("Hauswirtschaftsraum 2", "Hauswirt衣", &["Hauswirt…", "2"])]
    fn lines_break_between_words(
        #[case] text: &str,
        #[case] as_wide_as: &str,
        #[case] lines: &[&str],
    ) {
        let (mut canvas, look) = (Canvas::new([1, 1], 1.0), TextStyle::plain(12.0));
        let width = canvas.width_of(as_wide_as, look) + 0.1;
        assert_eq!(canvas.wrapped(text, width, 3, look), lines);
    }
}
