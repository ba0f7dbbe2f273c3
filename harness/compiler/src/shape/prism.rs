//! Upright prisms, and cutting some out of others.

use sketchrig_protocol::Bounds;
use smallvec::{SmallVec, smallvec};

use super::{Convex, SNAP_MM, Span};

/// More tools than this are lined up along the body, so that the middle one parts them evenly.
/// The order shapes the numbering of a mesh, so changing this has stored scenes built again.
const UNSORTED_TOOLS_MAX: usize = 64;

#[derive(Debug, Clone)]
pub(crate) struct Prism {
    pub outline: Convex,
    pub heights: Span,
}

impl Prism {
    pub fn bounds(&self) -> Bounds {
        self.heights.bounds_over(self.outline.corners())
    }

    /// The shortest move that parts the two; zero or less if they are apart.
    pub fn overlap(&self, other: &Self) -> f64 {
        let (mine, theirs) = (self.heights, other.heights);
        let vertical = (mine.to - theirs.from).min(theirs.to - mine.from);
        if vertical <= 0.0 { vertical } else { vertical.min(self.outline.overlap(&other.outline)) }
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { outline: self.outline.grown(margin), heights: self.heights.widened(margin) }
    }
}

/// In rising order, and apart from each other.
type Filled = SmallVec<[Span; 2]>;

/// A patch of plan that is solid over the same heights throughout.
#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub outline: Convex,
    pub filled: Filled,
}

/// A prism, and what it does to the part of a cell that it stands over.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tool<'a>(pub &'a Prism, pub Effect);

/// In the order in which they take effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Takes all heights away, as that patch of plan belongs to another cell.
    Claim,
    Add,
    Cut,
}

impl Cell {
    pub fn prisms(&self) -> impl Iterator<Item = Prism> + '_ {
        self.filled.iter().map(|&heights| Prism { outline: self.outline.clone(), heights })
    }
}

impl Tool<'_> {
    fn changes(self, cell: &Cell) -> bool {
        let Self(prism, effect) = self;
        let is_idle =
            effect == Effect::Add && cell.filled.iter().any(|it| it.covers(prism.heights));
        !is_idle && cell.outline.overlap(&prism.outline) > SNAP_MM
    }

    fn applied_to(self, filled: &Filled) -> Filled {
        let Self(&Prism { heights, .. }, effect) = self;
        match effect {
            Effect::Claim => Filled::new(),
            Effect::Cut => filled.iter().flat_map(|span| span.without(heights)).collect(),
            Effect::Add => {
                let touches = |span: &Span| span.shared(heights).length() >= -SNAP_MM;
                let merged = filled.iter().copied().filter(touches).fold(heights, Span::hull);
                let mut all: Filled = filled.iter().copied().filter(|it| !touches(it)).collect();
                all.insert(all.partition_point(|span| span.from < merged.from), merged);
                all
            }
        }
    }
}

/// Adds to `cells` what `tools` make of `body`.
pub(crate) fn carve(body: &Prism, mut tools: Vec<Tool>, cells: &mut Vec<Cell>) {
    if tools.len() > UNSORTED_TOOLS_MAX {
        let [width, depth, _] = body.bounds().size();
        let place = |tool: &Tool| tool.0.outline.center()[usize::from(depth > width)];
        tools.sort_by(|one, other| place(one).total_cmp(&place(other)));
    }
    tools.sort_by_key(|tool| tool.1);
    let whole = Cell { outline: body.outline.clone(), filled: smallvec![body.heights] };
    let mut pending = vec![(whole, tools)];
    while let Some((cell, mut tools)) = pending.pop() {
        tools.retain(|tool| tool.changes(&cell));
        let Some(&Tool(_, due)) = tools.first() else {
            cells.push(cell);
            continue;
        };
        // Taking the middle one first halves the work on a wall with a long row of windows.
        let tool = tools.remove(tools.partition_point(|tool| tool.1 == due) / 2);
        let filled = tool.applied_to(&cell.filled);
        if filled == cell.filled {
            pending.push((cell, tools));
            continue;
        }
        let mut inside = Some(cell.outline);
        for side in tool.0.outline.sides() {
            let Some(rest) = inside else { break };
            if let Some(outline) = rest.clipped(side.flipped()) {
                pending.push((Cell { outline, filled: cell.filled.clone() }, tools.clone()));
            }
            inside = rest.clipped(side);
        }
        if let Some(outline) = inside.filter(|_| !filled.is_empty()) {
            pending.push((Cell { outline, filled }, tools));
        }
    }
}
