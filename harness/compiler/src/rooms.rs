//! Spaces whose outlines are sound.

use sketchrig_geometry::{triangulate, validate_face};
use sketchrig_project::{Edge, Space};
use sketchrig_protocol::{Bounds, MeshFace, Point};

use crate::finding::{Code, Finding, Subject, SubjectKind};
use crate::shape::{Convex, Index, Located, SNAP_MM, Span, Vec2};
use crate::shape::{at_height, contains, edges, signed_area};
use crate::sizes::{Checked, keep_valid};

#[derive(Debug)]
pub(crate) struct Room<'a> {
    pub id: &'a str,
    pub space: &'a Space,
    pub edges: Vec<Edge>,
    /// Anticlockwise.
    pub outline: Vec<Vec2>,
    /// The outline in convex pieces.
    pub tiles: Located<Convex>,
    pub heights: Span,
}

#[derive(Debug)]
pub(crate) struct Rooms<'a> {
    pub all: Vec<Room<'a>>,
    index: Index,
}

impl<'a> Rooms<'a> {
    pub fn read(
        spaces: impl IntoIterator<Item = (&'a String, &'a Space)>,
        errors: &mut Vec<Finding>,
    ) -> Self {
        let all = keep_valid(spaces.into_iter().map(|(id, space)| Room::read(id, space)), errors);
        Self { index: Index::new(all.iter().map(Room::bounds)), all }
    }

    pub fn near(&self, bounds: Bounds, margin: f64) -> impl Iterator<Item = (usize, &Room<'a>)> {
        self.index.near(bounds, margin).into_iter().map(|number| (number, &self.all[number]))
    }

    /// The smallest room that holds the point.
    pub fn at(&self, point: Vec2, z: f64) -> Option<(usize, &Room<'a>)> {
        self.near(Span::new(z, z).bounds_over(&[point]), 0.0)
            .filter(|(_, room)| contains(&room.outline, point))
            .min_by(|one, other| one.1.area().total_cmp(&other.1.area()))
    }
}

impl<'a> Room<'a> {
    fn read(id: &'a str, space: &'a Space) -> Checked<Self> {
        let subject = Subject(SubjectKind::Space, id);
        let (Bounds { min, max }, [width, depth, height]) = (space.bounds, space.bounds.size());
        subject.check_points("bounds", &[min, max])?;
        subject.check_size("height", "bounds", height)?;
        let footprint = space.footprint.as_deref().unwrap_or_default();
        if footprint.is_empty() {
            subject.check_size("width", "bounds", width)?;
            subject.check_size("depth", "bounds", depth)?;
        }
        subject.check_points("footprint", footprint)?;

        let edges = space.edges();
        let outline: Vec<Vec2> = edges.iter().map(|edge| edge.start.into()).collect();
        let corners: Vec<Point> = outline.iter().map(|&corner| at_height(corner, 0.0)).collect();
        if !footprint.is_empty() {
            validate_face(&corners, &[]).map_err(|flaw| {
                let problem = format!("has a footprint that is no outline ({})", flaw.message);
                let fix = "List three or more corners in order around the room.";
                subject.finding(Code::BadOutline, problem, fix).in_field("footprint")
            })?;
        }
        check_open_sides(subject, space, &edges)?;
        let tiles = Located::new(tile(&outline, &corners), Convex::bounds);
        Ok(Self { id, space, edges, outline, tiles, heights: Span::new(min[2], max[2]) })
    }

    pub fn subject(&self) -> Subject<'a> {
        Subject(SubjectKind::Space, self.id)
    }

    pub fn bounds(&self) -> Bounds {
        self.heights.bounds_over(&self.outline)
    }

    pub fn area(&self) -> f64 {
        signed_area(&self.outline)
    }

    /// A point that is inside, even if the room is L-shaped.
    pub fn spot(&self) -> Point {
        let largest =
            self.tiles.all.iter().max_by(|one, other| one.area().total_cmp(&other.area()));
        at_height(largest.map_or(self.outline[0], Convex::center), self.heights.from)
    }

    /// The pieces of `outline` that lie within this room's.
    pub fn share_of(&self, outline: &Convex) -> impl Iterator<Item = Convex> {
        self.tiles.near(outline.bounds(), 0.0).filter_map(|tile| tile.intersection(outline))
    }

    /// Whether the two have floor in common, seen from above, wider than `margin`.
    pub fn overlaps_in_plan(&self, other: &Self, margin: f64) -> bool {
        let overlaps = |mine: &Convex| {
            other.tiles.near(mine.bounds(), 0.0).any(|tile| mine.overlap(tile) > margin)
        };
        self.tiles.all.iter().any(overlaps)
    }
}

fn check_open_sides(subject: Subject, space: &Space, edges: &[Edge]) -> Checked {
    let unknown = space.open_sides.iter().find(|name| !edges.iter().any(|edge| name.is(edge)));
    let Some(unknown) = unknown else { return Ok(()) };
    let names: Vec<String> = edges.iter().map(|edge| edge.name().to_string()).collect();
    let wanted = format!("one of its sides ({})", names.join(", "));
    Err(subject.dangling("open_sides", &unknown.to_string(), &wanted).into())
}

fn tile(outline: &[Vec2], corners: &[Point]) -> Vec<Convex> {
    let runs: Vec<Vec2> = edges(outline).map(|(from, to)| to - from).collect();
    if edges(&runs).all(|(before, after)| before.perp(&after) >= 0.0) {
        return vec![outline.iter().copied().collect()];
    }
    let face = MeshFace::new((0..outline.len() as u32).collect());
    let triangles = triangulate(corners, &face).into_iter();
    let tiles = triangles.map(|indices| indices.iter().map(|&at| outline[at as usize]).collect());
    tiles.filter(|tile: &Convex| tile.area() > SNAP_MM).collect()
}
