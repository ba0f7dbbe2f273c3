//! The table from id to entity.
//!
//! Ids are dense and rise with time, so blocks of slots give lookup without hashing, and keep a
//! shape's entities side by side in memory. A block is freed with its last entity.

use crate::links::{Links, Names, Referrers};
use crate::{Entity, Id};

/// Allocators round a block of this size up, so a block fills a power of two as nearly as it can.
const BLOCK_BYTES: usize = 16 << 10;
const BLOCK_SLOTS: usize = (BLOCK_BYTES - size_of::<usize>()) / size_of::<Option<Slot>>();

#[derive(Debug, Clone)]
pub(crate) struct Slot {
    pub entity: Entity,
    pub links: Links,
}

#[derive(Debug, Clone)]
struct Block {
    slots: [Option<Slot>; BLOCK_SLOTS],
    live: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Store {
    blocks: Vec<Option<Box<Block>>>,
    len: usize,
    pub names: Names,
    pub referrers: Referrers,
    /// See [`crate::Model::track_changes`].
    pub touched: Option<Vec<Id>>,
}

impl Store {
    #[inline]
    pub fn slot(&self, id: Id) -> Option<&Slot> {
        let (block, index) = locate(id);
        self.blocks.get(block)?.as_ref()?.slots[index].as_ref()
    }

    #[inline]
    pub fn slot_mut(&mut self, id: Id) -> Option<&mut Slot> {
        let (block, index) = locate(id);
        self.blocks.get_mut(block)?.as_mut()?.slots[index].as_mut()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Entity)> {
        let blocks = self.blocks.iter().enumerate();
        blocks.filter_map(|(number, block)| Some((number, block.as_ref()?))).flat_map(
            |(number, block)| {
                let ids = (number * BLOCK_SLOTS) as u32..;
                ids.zip(&block.slots)
                    .filter_map(|(id, slot)| Some((Id::new(id)?, &slot.as_ref()?.entity)))
            },
        )
    }

    /// Puts `entity` at `id`, or clears it, and returns what was there.
    pub fn replace(&mut self, id: Id, entity: Option<Entity>) -> Option<Entity> {
        if entity.as_ref().is_some_and(|new| self.relink_face(id, new)) {
            return self.swap(id, entity);
        }
        self.unlink(id);
        let old = self.swap(id, entity);
        self.link(id);
        old
    }

    /// Replaces many at once. They may refer to each other in any order, since no link is made
    /// until all are in place.
    pub fn replace_all(
        &mut self,
        mut changes: Vec<(Id, Option<Entity>)>,
    ) -> Vec<(Id, Option<Entity>)> {
        changes.iter().for_each(|(id, _)| self.unlink(*id));
        for (id, entity) in &mut changes {
            *entity = self.swap(*id, entity.take());
        }
        changes.iter().for_each(|(id, _)| self.link(*id));
        changes
    }

    /// An entity that is replaced keeps the links that others made to it.
    fn swap(&mut self, id: Id, entity: Option<Entity>) -> Option<Entity> {
        let (number, index) = locate(id);
        let Some(entity) = entity else {
            let block = self.blocks.get_mut(number)?;
            let slot = block.as_mut()?.slots[index].take()?;
            block.take_if(|block| {
                block.live -= 1;
                block.live == 0
            });
            self.len -= 1;
            return Some(slot.entity);
        };
        if self.blocks.len() <= number {
            self.blocks.resize_with(number + 1, || None);
        }
        let block = self.blocks[number].get_or_insert_with(Block::empty);
        if let Some(slot) = &mut block.slots[index] {
            return Some(std::mem::replace(&mut slot.entity, entity));
        }
        block.slots[index] = Some(Slot { links: Links::for_kind(&entity.kind), entity });
        block.live += 1;
        self.len += 1;
        None
    }
}

impl Block {
    // Out of line, or its bytes would be part of every caller's stack frame.
    #[cold]
    #[inline(never)]
    fn empty() -> Box<Self> {
        Box::new(Self { slots: [const { None }; BLOCK_SLOTS], live: 0 })
    }
}

#[inline]
fn locate(id: Id) -> (usize, usize) {
    let number = id.get() as usize;
    (number / BLOCK_SLOTS, number % BLOCK_SLOTS)
}
