//! Back-links: who uses a vertex or an edge, what a definition holds, and what refers to what.
//!
//! They follow from the entities, so the journal and the file never record them.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::extent::Extent;
use crate::{Id, IdSet, Kind, Summary};

/// Every entity has one, so it is kept to two words.
#[derive(Debug, Clone)]
pub(crate) enum Links {
    /// A vertex's or a curve's edges, or an edge's faces, by id, and then [`NO_USER`].
    FewUsers([Id; 4]),
    /// A third variant would need a third word.
    Boxed(Box<LargeLinks>),
}

#[derive(Debug, Clone)]
pub(crate) enum LargeLinks {
    Users(SmallVec<[Id; 8]>),
    Contents(Box<Contents>),
}

const _: () = assert!(size_of::<Links>() == 16);

/// The root is no edge or face.
const NO_USER: Id = Id::ROOT;

#[derive(Debug, Clone, Default)]
pub(crate) struct Contents {
    /// Faces and edges.
    pub geometry: IdSet,
    pub children: BTreeSet<Id>,
    pub annotations: BTreeSet<Id>,
    pub instances: BTreeSet<Id>,
    /// If this is known, so is the summary of everything inside.
    pub summary: Cell<Option<Summary>>,
    pub extent: Extent,
    /// The ids of all members, an annotation's with [`ANNOTATION_BIT`], once one is asked for by place.
    pub order: OnceCell<Box<RoaringBitmap>>,
}

/// No id has it, and it sorts annotations last.
pub(crate) const ANNOTATION_BIT: u32 = Id::MAX + 1;

/// The sets that a definition's members are in.
#[derive(Clone, Copy)]
pub(crate) enum Membership {
    Geometry,
    Child,
    Annotation,
}

/// For each entity, those that refer to it and could do without. Materials, tags and curves have
/// too many users for that, so what is painted, tagged or part of a curve is not listed.
pub(crate) type Referrers = FxHashMap<Id, Vec<Id>>;

impl Links {
    #[inline]
    pub fn for_kind(kind: &Kind) -> Self {
        match kind {
            Kind::Definition(_) => Self::Boxed(Box::new(LargeLinks::Contents(Box::default()))),
            _ => Self::FewUsers([NO_USER; 4]),
        }
    }

    #[inline]
    pub fn contents(&self) -> Option<&Contents> {
        let Self::Boxed(large) = self else { return None };
        let LargeLinks::Contents(contents) = &**large else { return None };
        Some(contents)
    }

    #[inline]
    pub fn contents_mut(&mut self) -> Option<&mut Contents> {
        let Self::Boxed(large) = self else { return None };
        let LargeLinks::Contents(contents) = &mut **large else { return None };
        Some(contents)
    }

    #[inline]
    pub fn users(&self) -> &[Id] {
        match self {
            Self::FewUsers(users) => &users[..users.iter().filter(|it| **it != NO_USER).count()],
            Self::Boxed(large) => match &**large {
                LargeLinks::Users(users) => users,
                LargeLinks::Contents(_) => &[],
            },
        }
    }

    #[inline]
    pub fn set_user(&mut self, user: Id, linked: bool) {
        match (self.users().binary_search(&user), linked, &mut *self) {
            (Ok(_), true, _) | (Err(_), false, _) => {}
            (Err(index), true, Self::FewUsers(users @ [.., NO_USER])) => {
                users.copy_within(index..3, index + 1);
                users[index] = user;
            }
            (Err(index), true, Self::FewUsers(users)) => {
                let mut many = SmallVec::from_slice(users);
                many.insert(index, user);
                *self = Self::Boxed(Box::new(LargeLinks::Users(many)));
            }
            (Ok(index), false, Self::FewUsers(users)) => {
                users.copy_within(index + 1.., index);
                users[3] = NO_USER;
            }
            (place, _, Self::Boxed(large)) => match (place, &mut **large) {
                (Err(index), LargeLinks::Users(many)) => many.insert(index, user),
                (Ok(index), LargeLinks::Users(many)) => _ = many.remove(index),
                (_, LargeLinks::Contents(_)) => {}
            },
        }
    }
}

impl Contents {
    #[inline]
    pub fn set_member(&mut self, id: Id, membership: Membership, is_member: bool) {
        let mut number = id.get();
        match membership {
            Membership::Geometry => self.geometry.set(id, is_member),
            Membership::Child => set_member(&mut self.children, id, is_member),
            Membership::Annotation => {
                set_member(&mut self.annotations, id, is_member);
                number |= ANNOTATION_BIT;
            }
        }
        if let Some(order) = self.order.get_mut() {
            _ = if is_member { order.insert(number) } else { order.remove(number) };
        }
    }
}

pub(crate) fn set_member<T: Ord>(set: &mut BTreeSet<T>, item: T, is_member: bool) {
    if is_member {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

/// The members of a set from this place on.
pub(crate) fn members_from(set: &RoaringBitmap, place: usize) -> impl Iterator<Item = u32> {
    let first = place.try_into().ok().and_then(|place| set.select(place));
    first.into_iter().flat_map(|first| set.range(first..))
}
