//! Guides, section planes, text and dimensions.

use nalgebra::Vector3;
use sketchrig_model::{
    DimensionLabel, GuideLine, GuidePoint, Id, Kind, LinearDimension, MM_PER_INCH, RadialDimension,
    ScreenPosition, SectionPlane, Text, UvMap,
};

use super::Result;
use super::archive::Reader;
use super::classes::Class;
use super::links::{Placing, StoredLinear, StoredRadial};
use crate::stored::anchors::{self, DimensionLayout, ON_SCREEN};

/// SketchUp puts the end of an endless guide 1e30 inches away.
const ENDLESS_MM: f64 = 1e29;
/// What the Tape Measure tool's guides have, in one release or another.
const USUAL_DASHES: [u32; 2] = [0, 0xFFFF];
const DIMENSION_DEFAULTS_BYTES: usize = 58;
const TEXT_DEFAULTS_BYTES: usize = 22;

impl Reader<'_> {
    pub fn guide_point(&mut self, id: Id) -> Result<()> {
        let (drawn, position) = (self.drawn()?, self.bytes.point()?);
        let (_line_start, has_line) = (self.bytes.point()?, self.bytes.flag()?);
        self.note("lines that lead to guide points", has_line.into());
        self.put_drawn(id, drawn, Kind::GuidePoint(Box::new(GuidePoint { position })));
        Ok(())
    }

    pub fn guide_line(&mut self, id: Id) -> Result<()> {
        let drawn = self.drawn()?;
        let bytes = &mut self.bytes;
        let (origin, direction) = (Vector3::from(bytes.point()?), bytes.direction()?);
        let ends = [bytes.any_f64()?, bytes.any_f64()?].map(|inches| {
            let distance = Some(inches * MM_PER_INCH).filter(|it| it.abs() < ENDLESS_MM)?;
            Some(origin + Vector3::from(direction) * distance)
        });
        let pattern = bytes.u32()?;
        self.note("dashes of guide lines", (!USUAL_DASHES.contains(&pattern)).into());
        self.links.guide_origins.insert(id, origin);
        let [start, end] = ends.map(|end| end.unwrap_or(origin).into());
        let [endless_start, endless_end] = ends.map(|end| end.is_none());
        let guide =
            GuideLine { start, end, direction, endless_start, endless_end, ..GuideLine::default() };
        self.put_drawn(id, drawn, Kind::GuideLine(Box::new(guide)));
        Ok(())
    }

    pub fn section_plane(&mut self, id: Id) -> Result<()> {
        let drawn = self.drawn()?;
        let (normal, distance) = (Vector3::from(self.bytes.direction()?), self.bytes.length()?);
        let mut plane = SectionPlane::default();
        if normal.norm().is_normal() {
            let axes = UvMap::unpositioned(normal.into()).to_texture.0;
            [plane.across, plane.along] = [0, 1].map(|row| [0, 1, 2].map(|it| axes[(row, it)]));
            plane.origin = (normal * -distance / normal.norm_squared()).into();
        }
        if self.schemas.of(Class::SectionPlane) >= 3 {
            (plane.name, plane.symbol) = (self.bytes.string()?, self.bytes.string()?);
        }
        self.put_drawn(id, drawn, Kind::SectionPlane(Box::new(plane)));
        Ok(())
    }

    pub fn text(&mut self, id: Id) -> Result<()> {
        let (drawn, _font) = (self.drawn()?, self.object()?);
        let (x, y) = (self.bytes.any_f64()?, self.bytes.any_f64()?);
        let anchor = self.stored_anchor()?;
        let is_on_screen = anchor.kind == ON_SCREEN && x.is_finite() && y.is_finite();
        self.links.placings.push((id, Placing::Text(anchor)));
        let bytes = &mut self.bytes;
        let (leader, _view_direction) = (bytes.point()?, bytes.take(3 * 8)?);
        let (leader_type, line_weight) = (bytes.i32()?, bytes.i32()?);
        let [_is_in_front, _hides_out_of_plane] = bytes.array()?;
        let (arrow_type, display_leader, text) = (bytes.i32()?, bytes.flag()?, bytes.string()?);
        let (_becomes_screen_text, _hidden_leader_side) = (bytes.flag()?, bytes.u32()?);
        let leader = anchors::leader(leader_type, leader);
        let text = Text {
            text,
            leader,
            arrow_type,
            leader_type,
            line_weight,
            display_leader,
            screen_position: is_on_screen.then_some(ScreenPosition { x, y }),
            ..Text::default()
        };
        self.put_drawn(id, drawn, Kind::Text(Box::new(text)));
        Ok(())
    }

    pub fn linear_dimension(&mut self, id: Id) -> Result<()> {
        let (drawn, label) = (self.drawn()?, self.dimension_label()?);
        let ends = [self.stored_anchor()?, self.stored_anchor()?];
        let bytes = &mut self.bytes;
        let (normal, x_axis) = (bytes.direction()?.into(), bytes.direction()?.into());
        let layout = DimensionLayout {
            normal,
            x_axis,
            measured_along: bytes.i32()?,
            distance: bytes.length()?,
        };
        let text_position = anchors::text_position(bytes.f64()?);
        let _side_of_aligned_text = bytes.u32()?;
        self.note("sides of dimension lines that text is on", label.has_aligned_text.into());
        let stored = StoredLinear { ends, layout };
        self.links.placings.push((id, Placing::Linear(Box::new(stored))));
        let dimension = LinearDimension { label, text_position, ..LinearDimension::default() };
        self.put_drawn(id, drawn, Kind::LinearDimension(Box::new(dimension)));
        Ok(())
    }

    pub fn radial_dimension(&mut self, id: Id) -> Result<()> {
        let (drawn, label) = (self.drawn()?, self.dimension_label()?);
        let edge = self.optional(Class::Edge)?;
        let ([angle, reach], _is_diameter) = (self.bytes.numbers()?, self.bytes.flag()?);
        let own_arc = if edge.is_none() { Some(self.arc()?) } else { None };
        self.links
            .placings
            .push((id, Placing::Radial(StoredRadial { edge, own_arc, angle, reach })));
        let dimension = RadialDimension { label, ..RadialDimension::default() };
        self.put_drawn(id, drawn, Kind::RadialDimension(Box::new(dimension)));
        Ok(())
    }

    fn dimension_label(&mut self) -> Result<DimensionLabel> {
        let (text, _font) = (self.bytes.string()?, self.object()?);
        let text = if text.is_empty() { DimensionLabel::default().text } else { text };
        Ok(DimensionLabel {
            text,
            has_aligned_text: self.bytes.flag()?,
            arrow_type: self.bytes.i32()?,
        })
    }

    pub fn font(&mut self) -> Result<()> {
        self.skip_attached()?;
        self.bytes.string_bytes()?;
        // Bold, italic, points, and whether and how high it is in the model.
        self.bytes.take(1 + 1 + 4 + 1 + 8)?;
        self.note("fonts", 1);
        Ok(())
    }

    /// What the Dimension and Text tools give to new annotations, and then the fonts.
    pub fn annotation_defaults(&mut self) -> Result<()> {
        self.skip_attached()?;
        let (_schema, _font) = (self.bytes.u32()?, self.object()?);
        self.bytes.take(DIMENSION_DEFAULTS_BYTES)?;
        self.skip_attached()?;
        let _leader_font = self.object()?;
        self.bytes.take(TEXT_DEFAULTS_BYTES)?;
        let _screen_font = self.object()?;
        self.note("defaults for new text and dimensions", 1);
        self.skip_attached()?;
        self.list().map(drop)
    }
}
