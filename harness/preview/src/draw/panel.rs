//! A column of lists beside a picture. What does not fit is counted instead.

use super::{Area, Canvas, Color, TextStyle};

const LINE: f32 = 18.0;
const ROW: f32 = 23.0;
const INDENT: f32 = 32.0;
const DETAIL_LINES_MAX: usize = 4;

pub(crate) struct Panel<'a> {
    canvas: &'a mut Canvas,
    /// What is still free.
    area: Area,
}

/// A line that goes with a pin in the picture.
pub(crate) struct Entry {
    pub number: usize,
    pub color: Color,
    pub title: String,
    pub detail: String,
}

impl<'a> Panel<'a> {
    pub fn new(canvas: &'a mut Canvas, area: Area) -> Self {
        Self { canvas, area }
    }

    pub fn heading(&mut self, title: &str, aside: &str) {
        self.take(14.0);
        self.pair(title, aside, TextStyle::strong(15.0));
        self.take(4.0);
    }

    pub fn rows(&mut self, rows: &[(&str, String)], rows_max: usize) {
        let shown = if rows.len() > rows_max { rows_max - 1 } else { rows.len() };
        rows[..shown]
            .iter()
            .for_each(|(name, value)| self.pair(name, value, TextStyle::plain(14.0)));
        self.more(rows.len() - shown);
    }

    pub fn entries(&mut self, entries: impl ExactSizeIterator<Item = Entry>) {
        let total = entries.len();
        let shown = entries.map_while(|entry| self.entry(&entry)).count();
        self.more(total - shown);
    }

    pub fn remark(&mut self, text: &str) {
        let y = self.take(ROW);
        self.canvas.text(text, [self.area.left, y], TextStyle::dim(13.5));
    }

    fn entry(&mut self, entry: &Entry) -> Option<()> {
        let (left, width) = (self.area.left + INDENT, self.area.width - INDENT);
        let (title_look, detail_look) = (TextStyle::strong(13.5), TextStyle::dim(13.0));
        let lines = self.canvas.wrapped(&entry.detail, width, DETAIL_LINES_MAX, detail_look);
        if 2.0 * ROW + LINE * lines.len() as f32 > self.area.height {
            return None;
        }
        let (y, title) = (self.take(ROW), self.canvas.shortened(&entry.title, width, title_look));
        self.canvas.pin(entry.number, [self.area.left + 11.0, y], entry.color);
        self.canvas.text(&title, [left, y], title_look);
        for line in lines {
            let y = self.take(LINE);
            self.canvas.text(&line, [left, y - 2.0], detail_look);
        }
        self.take(6.0);
        Some(())
    }

    fn pair(&mut self, name: &str, value: &str, look: TextStyle) {
        let (y, value_look) = (self.take(ROW), TextStyle::dim(13.5));
        let room = self.area.width - self.canvas.width_of(value, value_look) - 12.0;
        let name = self.canvas.shortened(name, room, look);
        self.canvas.text(&name, [self.area.left, y], look);
        self.canvas.text_ending(value, [self.area.right(), y], value_look);
    }

    fn more(&mut self, count: usize) {
        if count > 0 {
            self.remark(&format!("and {count} more"));
        }
    }

    /// Uses up a strip, and returns its middle.
    fn take(&mut self, height: f32) -> f32 {
        let (strip, rest) = self.area.split_rows(height, 0.0);
        self.area = rest;
        strip.center()[1]
    }
}
