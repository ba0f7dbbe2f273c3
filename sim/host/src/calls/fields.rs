//! Commands that read and set any field of an entity, or of the model's settings, by name.

use sketchrig_model::{Data, Entity, Field, FieldError, Id, Kind, Meaning};

use super::arguments::{Arguments, inches};
use super::{Answer, Call, Raise};
use crate::marshal::Value;

impl From<FieldError> for Raise {
    fn from(error: FieldError) -> Self {
        match error {
            FieldError::Unknown(_) => Self::wrong_type(error),
            FieldError::Expected(_) => Self::argument(error),
        }
    }
}

impl Call<'_> {
    pub(super) fn fields(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "field" => self.field(),
            "set" | "set_field" => self.set(name == "set_field").map(Value::from),
            "setting" => self.setting(),
            "set_setting" => self.set_setting().map(Value::from),
            "add_annotation" => self.add_annotation(),
            _ => return None,
        })
    }

    fn field(&mut self) -> Answer {
        let (id, path) = (self.entity()?, self.path_of_names()?);
        let path = Vec::from_iter(path.iter().map(String::as_str));
        let current = self.model[id].is_annotation().then(|| self.model.with_current_anchors(id));
        let entity = current.as_ref().unwrap_or(&self.model[id]);
        Ok(self.value_of(entity.kind.field(Meaning::Plain, &path)?))
    }

    /// `set_field` names a field of the entity's kind, and is always an edit. `set` may also name
    /// one that every entity has, and is no edit if the value is the same.
    fn set(&mut self, is_set_field: bool) -> Result<(), Raise> {
        let (id, path) = (self.entity()?, self.path_of_names()?);
        let (path, data) = (Vec::from_iter(path.iter().map(String::as_str)), self.data()?);
        let mut entity = self.model[id].clone();
        match (!is_set_field).then(|| entity.set_field(&path, data.clone())) {
            None | Some(Err(FieldError::Unknown(_))) => entity.kind.set_field(&path, data)?,
            Some(outcome) => outcome?,
        }
        entity.layer.take_if(|layer| *layer == Id::DEFAULT_LAYER);
        if is_set_field || entity != self.model[id] {
            self.check_sound(&entity)?;
            self.model.edit(id, |old| *old = entity);
        }
        Ok(())
    }

    fn setting(&mut self) -> Answer {
        let path = self.path_of_names()?;
        let path = Vec::from_iter(path.iter().map(String::as_str));
        Ok(self.value_of(self.model.settings.field(Meaning::Plain, &path)?))
    }

    fn set_setting(&mut self) -> Result<(), Raise> {
        let (path, data) = (self.path_of_names()?, self.data()?);
        let path = Vec::from_iter(path.iter().map(String::as_str));
        let before = self.model.settings.field(Meaning::Plain, &path).ok();
        self.model.settings.set_field(&path, data)?;
        let modifies = !matches!(path.first(), Some(&("view" | "guid" | "current_material")));
        if modifies && before != self.model.settings.field(Meaning::Plain, &path).ok() {
            self.model.mark_modified();
        }
        Ok(())
    }

    fn add_annotation(&mut self) -> Answer {
        let (parent, kind, fields) = (self.definition()?, self.arguments.text()?, self.data()?);
        let entity = Entity::new(Some(parent), Kind::named(&kind, fields)?);
        self.check_sound(&entity)?;
        let id = self.creating(parent, |call| call.model.add(entity))?;
        Ok(self.handle(id))
    }

    fn check_sound(&self, entity: &Entity) -> Result<(), Raise> {
        let message = "reference to a deleted entity, or to one of the wrong kind";
        if self.model.is_sound(entity) { Ok(()) } else { Err(Raise::wrong_type(message)) }
    }

    /// One name, or a list of them.
    fn path_of_names(&mut self) -> Result<Vec<String>, Raise> {
        match self.arguments.value() {
            Value::Symbol(name) => Ok(vec![name.into_owned()]),
            list => Arguments::of(Value::Array(vec![list])).each(Arguments::text),
        }
    }

    fn data(&mut self) -> Result<Data, Raise> {
        let value = self.arguments.value();
        self.data_of(value)
    }

    /// An array that starts with a symbol is a value of that type.
    fn data_of(&self, value: Value) -> Result<Data, Raise> {
        Ok(match value {
            Value::Nil | Value::Bytes(_) => Data::Nil,
            Value::Bool(flag) => Data::Boolean(flag),
            Value::Int(number) => Data::Integer(number),
            Value::Float(number) => Data::Float(number),
            Value::Text(text) => Data::Text(text),
            Value::Symbol(word) => Data::Text(word.into_owned()),
            Value::Array(items) if matches!(items.first(), Some(Value::Symbol(_))) => {
                self.typed(Arguments::of(Value::Array(items)))?
            }
            Value::Integers(numbers) => {
                Data::List(numbers.into_iter().map(Data::Integer).collect())
            }
            Value::Array(items) => {
                Data::List(items.into_iter().map(|it| self.data_of(it)).collect::<Result<_, _>>()?)
            }
            Value::Hash(pairs) => {
                let pair = |(name, value): (Value, Value)| match name {
                    Value::Symbol(name) => Ok((name, self.data_of(value)?)),
                    _ => Err(Raise::wrong_type("a field's name is a Symbol")),
                };
                Data::Record(pairs.into_iter().map(pair).collect::<Result<_, _>>()?)
            }
        })
    }

    fn typed(&self, mut parts: Arguments) -> Result<Data, Raise> {
        let tag = parts.text()?;
        let mut three = |read: fn(&mut Arguments) -> Result<f64, Raise>| -> Result<_, Raise> {
            Ok([read(&mut parts)?, read(&mut parts)?, read(&mut parts)?])
        };
        Ok(match tag.as_str() {
            "point" => Data::Point(three(Arguments::length)?),
            "vector" => Data::Offset(three(Arguments::length)?),
            "direction" => Data::Direction(three(Arguments::number)?),
            "length" => Data::Length(parts.length()?),
            "time" => Data::Time(parts.number()?),
            "entity" => Data::Entity(self.live(parts.integer()?)?),
            _ => Data::List(parts.rest().map(|it| self.data_of(it)).collect::<Result<_, _>>()?),
        })
    }

    fn value_of(&self, data: Data) -> Value {
        match data {
            Data::Nil => Value::Nil,
            Data::Boolean(flag) => flag.into(),
            Data::Integer(number) => Value::Int(number),
            Data::Float(number) => number.into(),
            Data::Text(text) => text.into(),
            Data::Length(length) => tagged("length", [inches(length)]),
            Data::Time(seconds) => tagged("time", [seconds]),
            Data::Color(rgba) => tagged("color", rgba),
            Data::Point(point) => tagged("point", point.map(inches)),
            Data::Offset(vector) => tagged("vector", vector.map(inches)),
            Data::Direction(vector) => tagged("vector", vector),
            Data::Entity(id) => {
                self.model.live(Some(id)).map(|id| tagged("entity", [self.handle(id)])).into()
            }
            Data::Image(_) => true.into(),
            Data::List(items) => Value::list(items.into_iter().map(|it| self.value_of(it))),
            Data::Record(pairs) => {
                let pair = |(name, data)| (Value::Symbol(name), self.value_of(data));
                Value::Hash(pairs.into_iter().map(pair).collect())
            }
        }
    }
}

pub(super) fn tagged<T: Into<Value>>(
    tag: &'static str,
    parts: impl IntoIterator<Item = T>,
) -> Value {
    Value::list([Value::symbol(tag)].into_iter().chain(parts.into_iter().map(Into::into)))
}
