//! Keeps the back-links in step with the entities, and answers from them.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::links::{Contents, Membership, set_member};
use crate::registries::Listing;
use crate::store::Store;
use crate::{Entity, Face, Field, Holes, Id, IdSet, Kind, Loop, Meaning, Model, Target};

impl Store {
    pub fn link(&mut self, id: Id) {
        self.set_linked(id, true);
    }

    pub fn unlink(&mut self, id: Id) {
        self.set_linked(id, false);
    }

    /// Readies the links for a face with holes to become `new`. It touches only the loops that
    /// differ, so that one more hole does not cost as much as all the others. False, with nothing
    /// done, for any other change.
    pub fn relink_face(&mut self, id: Id, new: &Entity) -> bool {
        let (Some(after), Some(parent)) = (new.as_face(), new.parent) else { return false };
        let old = self.slot(id).map(|slot| &slot.entity).filter(|old| old.parent == new.parent);
        let Some(before) = old.and_then(Entity::as_face).filter(|it| !it.holes.is_empty()) else {
            return false;
        };
        self.relink_edges(id, parent, changed_edges(before, after));
        true
    }

    pub fn replace_loops(&mut self, id: Id, outer: Loop, lost: &[Loop], gained: &Holes) {
        let entity = &mut self.slot_mut(id).expect("the face is live").entity;
        let (Kind::Face(face), Some(parent)) = (&mut entity.kind, entity.parent) else {
            panic!("{id:?} is no face")
        };
        let is_new = face.outer != outer;
        let edges = [
            edges_of(lost.iter().chain(is_new.then_some(&face.outer))),
            edges_of(gained.iter().chain(is_new.then_some(&outer))),
        ];
        if !lost.is_empty() {
            let firsts: FxHashSet<_> = lost.iter().map(|hole| hole[0]).collect();
            face.holes.retain(|hole| !firsts.contains(&hole[0]));
        }
        face.outer = outer;
        face.holes.extend(gained.iter().cloned());
        self.relink_edges(id, parent, edges);
    }

    fn relink_edges(&mut self, face: Id, parent: Id, [lost, gained]: [Vec<Id>; 2]) {
        if let Some(touched) = &mut self.touched {
            touched.extend([face].iter().chain(&lost).chain(&gained));
        }
        self.set_user(face, lost, false);
        self.set_user(face, gained, true);
        self.forget_measures(parent, &[]);
    }

    fn set_linked(&mut self, id: Id, linked: bool) {
        if self.touched.is_some() {
            self.note_touched(id);
        }
        self.set_referrer(id, linked);
        let Some(slot) = self.slot(id) else { return };
        let parent = slot.entity.parent;
        let membership = match &slot.entity.kind {
            Kind::Vertex(_) | Kind::Curve(_) => None,
            Kind::Edge(edge) => {
                self.set_user(id, edge.vertices.into_iter().chain(edge.curve), linked);
                Some(Membership::Geometry)
            }
            Kind::Face(face) => {
                let edges: SmallVec<[Id; 8]> = face.edges().collect();
                self.set_user(id, edges, linked);
                Some(Membership::Geometry)
            }
            Kind::Instance(instance) => {
                if let Some(contents) = self.contents_mut(Some(instance.definition)) {
                    set_member(&mut contents.instances, id, linked);
                }
                Some(Membership::Child)
            }
            _ if slot.entity.is_annotation() => Some(Membership::Annotation),
            other => {
                if let Some(listing) = Listing::of(other).filter(|_| id != Id::ROOT) {
                    self.registries.set(id, listing, linked);
                }
                None
            }
        };
        if let Some((membership, contents)) = membership.zip(self.contents_mut(parent)) {
            contents.set_member(id, membership, linked);
        }
        if let Some(parent) = parent {
            // A vertex is measured through its edges.
            let own = [id];
            self.forget_measures(parent, if membership.is_some() { &own } else { self.users(id) });
        }
    }

    #[inline]
    fn set_referrer(&mut self, id: Id, linked: bool) {
        let Some(kind) = self.slot(id).map(|slot| &slot.entity.kind) else { return };
        if matches!(kind, Kind::Vertex(_) | Kind::Edge(_) | Kind::Face(_)) {
            return;
        }
        let mut targets = Vec::new();
        kind.visit_references(Meaning::Plain, &mut |reference| {
            targets.extend((reference.target != Target::Definition).then_some(reference.id));
        });
        for target in targets {
            let referrers = self.referrers.entry(target).or_default();
            match (referrers.binary_search(&id), linked) {
                (Err(index), true) => referrers.insert(index, id),
                (Ok(index), false) => _ = referrers.remove(index),
                _ => {}
            }
            if referrers.is_empty() {
                self.referrers.remove(&target);
            }
        }
    }

    /// Notes the definitions that lose or gain an instance when `id` becomes `new`.
    #[inline]
    pub fn note_placed(&mut self, id: Id, new: Option<&Entity>) {
        let shown = |entity: Option<&Entity>| Some(entity?.as_instance()?.definition);
        let (old, new) = (shown(self.slot(id).map(|slot| &slot.entity)), shown(new));
        if let Some(touched) = self.touched.as_mut().filter(|_| old != new) {
            touched.extend(old.into_iter().chain(new));
        }
    }

    /// Notes an entity, those whose back-links name it, and those that a vertex gives their shape.
    fn note_touched(&mut self, id: Id) {
        let Some(mut touched) = self.touched.take() else { return };
        touched.push(id);
        match self.slot(id).map(|slot| &slot.entity.kind) {
            Some(Kind::Vertex(_)) => {
                touched.extend(self.users(id));
                touched.extend(self.users(id).iter().flat_map(|edge| self.users(*edge)));
            }
            Some(Kind::Edge(edge)) => touched.extend(edge.vertices),
            Some(Kind::Face(face)) => touched.extend(face.edges()),
            _ => {}
        }
        self.touched = Some(touched);
    }

    #[inline]
    fn users(&self, id: Id) -> &[Id] {
        self.slot(id).map_or(&[], |slot| slot.links.users())
    }

    fn set_user(&mut self, user: Id, used: impl IntoIterator<Item = Id>, linked: bool) {
        for id in used {
            if let Some(slot) = self.slot_mut(id) {
                slot.links.set_user(user, linked);
            }
        }
    }

    fn forget_measures(&self, definition: Id, changed: &[Id]) {
        let Some(contents) = self.contents(definition) else { return };
        if contents.extent.forget(changed) | contents.summary.take().is_some() {
            for &instance in &contents.instances {
                if let Some(parent) = self.slot(instance).and_then(|slot| slot.entity.parent) {
                    self.forget_measures(parent, &[instance]);
                }
            }
        }
    }

    #[inline]
    fn contents(&self, definition: Id) -> Option<&Contents> {
        self.slot(definition)?.links.contents()
    }

    #[inline]
    fn contents_mut(&mut self, definition: Option<Id>) -> Option<&mut Contents> {
        self.slot_mut(definition?)?.links.contents_mut()
    }
}

fn edges_of<'a>(loops: impl Iterator<Item = &'a Loop>) -> Vec<Id> {
    loops.flatten().map(|used| used.edge()).collect()
}

/// The edges that `after` no longer has, and those of its loops that may be new.
fn changed_edges(before: &Face, after: &Face) -> [Vec<Id>; 2] {
    let is_same = |(one, other): &(&Loop, &Loop)| one == other;
    let [old, new] = [before, after].map(|face| &face.holes);
    let ahead = old.iter().zip(new.iter()).take_while(is_same).count();
    let pairs_left = old.iter().rev().zip(new.iter().rev()).take(old.len().min(new.len()) - ahead);
    let behind = pairs_left.take_while(is_same).count();
    let [mut lost, gained] = [before, after].map(|Face { outer, holes, .. }| {
        let outer = (before.outer != after.outer).then_some(outer);
        edges_of(outer.into_iter().chain(holes.iter().take(holes.len() - behind).skip(ahead)))
    });
    if !lost.is_empty() {
        // Loops that the builder made can share an edge, so all of them have a say.
        let mut gone: FxHashSet<Id> = lost.iter().copied().collect();
        after.edges().for_each(|edge| _ = gone.remove(&edge));
        lost.retain(|edge| gone.contains(edge));
    }
    [lost, gained]
}

impl Model {
    /// A vertex's or a curve's edges, or an edge's faces, oldest first.
    #[inline]
    pub fn users(&self, id: Id) -> &[Id] {
        self.store.users(id)
    }

    /// Starts or stops keeping [`Model::touched`], and empties it.
    pub fn track_changes(&mut self, on: bool) {
        /// The room that is kept for the next edit.
        const KEPT_MAX: usize = 1024;
        let mut emptied = self.store.touched.take().unwrap_or_default();
        emptied.clear();
        emptied.shrink_to(KEPT_MAX);
        self.store.touched = on.then_some(emptied);
    }

    /// The entities that were added, changed or removed, or whose shape or back-links changed, by
    /// any means including undo. In order, with repeats.
    pub fn touched(&self) -> &[Id] {
        self.store.touched.as_deref().unwrap_or_default()
    }

    /// The guides and annotations directly inside a definition.
    pub fn annotations(&self, definition: Id) -> &BTreeSet<Id> {
        &self.contents(definition).annotations
    }

    /// A definition's own faces and edges.
    pub fn geometry(&self, definition: Id) -> &IdSet {
        &self.contents(definition).geometry
    }

    /// The groups and instances directly inside a definition.
    pub fn children(&self, definition: Id) -> &BTreeSet<Id> {
        &self.contents(definition).children
    }

    /// The groups or instances that show a definition.
    pub fn instances(&self, definition: Id) -> &BTreeSet<Id> {
        &self.contents(definition).instances
    }

    /// What is glued or attached to an entity, and the scenes and definitions that name it.
    #[inline]
    pub fn referrers(&self, id: Id) -> &[Id] {
        self.store.referrers.get(&id).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(crate) fn contents(&self, definition: Id) -> &Contents {
        self.store.contents(definition).unwrap_or_else(|| panic!("{definition:?} is no definition"))
    }
}
