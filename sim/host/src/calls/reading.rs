//! Commands that read the model.

use sketchrig_drawing::{Location, Outline, chain, connected, solid_volume};
use sketchrig_model::{Entity, Guid, Id, Kind, LimitError, MM_PER_INCH, Model};

use super::arguments::{Arguments, inches, tidy};
use super::records::{layout, record};
use super::{Answer, Call, Raise, attributes};
use crate::marshal::Value;

/// Reading ahead looks at this many ids for each entity that it is to bring.
const IDS_PER_ENTITY_MAX: u32 = 32;

fn corners(model: &Model, id: Id) -> Value {
    let bounds = model.bounds(id);
    bounds.map(|bounds| Value::list(bounds.min.into_iter().chain(bounds.max).map(inches))).into()
}

impl Call<'_> {
    pub(super) fn read(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "settle" => Ok(Value::Nil),
            "take_assumed" => Ok(Value::list(
                std::mem::take(&mut self.state.assumed).into_iter().map(str::to_owned),
            )),
            "records" => self.read_ahead(record),
            "attributes" => self.read_ahead(attributes::dictionaries),
            "bounds" => self.read_ahead(corners),
            "root" => {
                let root = self.model.entity_number(Id::ROOT);
                let id_offset = Value::Int(root as i64 - i64::from(Id::ROOT.get()));
                Ok([
                    self.handle(Id::ROOT),
                    id_offset,
                    self.model.has_persistent_ids_of_a_file().into(),
                    layout(),
                ]
                .into())
            }
            "children" => self.definition().map(|id| self.handles(self.model.members(id))),
            "instances" => {
                self.definition().map(|id| self.handles(self.model.instances(id).iter().copied()))
            }
            "handles" => self.arguments.each(Arguments::integer).map(|numbers| {
                let found = numbers.into_iter().map(|number| self.find(number.max(0)));
                Value::list(found.map(|id| id.map(|id| self.handle(id))))
            }),
            "persistent_ids" => {
                self.read_ahead(|model, id| Value::Int(model.persistent_id(id) as i64))
            }
            "with_persistent_ids" => self.arguments.each(Arguments::integer).map(|numbers| {
                let found =
                    numbers.into_iter().map(|it| self.model.find_by_persistent_id(it as u64));
                Value::list(
                    found.map(|id| id.filter(|id| *id != Id::ROOT).map(|id| self.handle(id))),
                )
            }),
            "erased_among" => self.arguments.each(Arguments::integer).map(|numbers| {
                Value::list(numbers.into_iter().filter(|number| self.find(*number).is_none()))
            }),
            "connected" => self.entity().map(|id| self.handles(connected(self.model, id))),
            "volume" => self.one(Entity::as_instance).map(|id| {
                solid_volume(self.model, id).map(|volume| tidy(volume / MM_PER_INCH.powi(3))).into()
            }),
            "chain" => self.chain(),
            "classify" => self.classify(),
            "glued" => self.entity().map(|id| self.handles(self.model.glued(id))),
            "guid" => self.guid(),
            "find_by_guid" => self.arguments.text().map(|text| {
                let found = Guid::parse(&text).and_then(|guid| self.model.find_by_guid(guid));
                found.map(|id| self.handle(id)).into()
            }),
            "georeferenced" => Ok(self.model.geolocation().is_some().into()),
            _ => return None,
        })
    }

    /// Refuses to go through the definitions and instances among `ids` if copies of copies make
    /// them more than a model may hold. No time limit can stop a command once it has begun.
    pub(super) fn check_walk(&self, ids: impl IntoIterator<Item = Id>) -> Result<(), Raise> {
        let inside = |id: Id| match &self.model[id].kind {
            Kind::Definition(_) => self.model.summary(id).expanded_count,
            Kind::Instance(instance) => self.model.summary(instance.definition).expanded_count,
            _ => 0,
        };
        let count = ids.into_iter().map(inside).fold(0, usize::saturating_add);
        let max = self.model.entities_max;
        if count <= max { Ok(()) } else { Err(Raise::runtime(LimitError::Entities { count, max })) }
    }

    /// One facet of an entity and of the next or previous few of its kind, by id.
    fn read_ahead(&mut self, facet: fn(&Model, Id) -> Value) -> Answer {
        let (first, count) = (self.entity()?, self.arguments.count()?);
        // Edits that were posted before this must not make what is sent count as out of date.
        self.state.catch_up(self.model);
        let model = &*self.model;
        let kind = std::mem::discriminant(&model[first].kind);
        let step = if self.arguments.flag() { -1 } else { 1 };
        let ids =
            std::iter::successors(Some(first), |id| Id::new(id.get().wrapping_add_signed(step)));
        let ids = ids.take_while(|id| id.get() < model.next_id());
        let ids = ids.take(count.saturating_mul(IDS_PER_ENTITY_MAX) as usize);
        let alike = ids
            .filter(|id| model.get(*id).is_some_and(|it| std::mem::discriminant(&it.kind) == kind));
        let sent = alike.take(count as usize).inspect(|id| self.state.news.note_cached(*id));
        Ok(Value::Hash(sent.map(|id| (id.get().into(), facet(model, id))).collect()))
    }

    /// A curve's edges, and its vertices from end to end.
    fn chain(&mut self) -> Answer {
        let curve = self.one(Entity::as_curve)?;
        let uses = chain(self.model, curve);
        let starts = uses.iter().map(|used| self.model.start_of(*used));
        let vertices = starts.chain(uses.last().map(|used| self.model.end_of(*used)));
        Ok([self.handles(uses.iter().map(|used| used.edge())), self.handles(vertices)].into())
    }

    fn classify(&mut self) -> Answer {
        let (face, [point]) = (self.one(Entity::as_face)?, self.arguments.exactly()?);
        Ok(Value::symbol(match Outline::of_face(self.model, face).map(|it| it.locate(point)) {
            Some(Location::Inside) => "PointInside",
            Some(Location::OnVertex) => "PointOnVertex",
            Some(Location::OnEdge) => "PointOnEdge",
            Some(Location::Outside) => "PointOutside",
            Some(Location::OffPlane) => "PointNotOnPlane",
            None => "PointUnknown",
        }))
    }

    /// A model gets its seed only now, so that one which nobody asks stays the same from run to run.
    fn guid(&mut self) -> Answer {
        let id = self.entity()?;
        if self.model.settings.guid_seed.is_none() {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(Raise::runtime)?;
            self.model.settings.guid_seed = Some(Guid(u128::from_le_bytes(bytes)));
        }
        Ok(self.model.guid(id).map(|guid| guid.to_string()).into())
    }
}
