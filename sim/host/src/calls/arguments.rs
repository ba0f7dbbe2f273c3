//! Reading a command's arguments, and turning inches into millimetres and back.

use nalgebra::Matrix4;
use sketchrig_model::{Entity, Id, MM_PER_INCH};
use sketchrig_types::COORDINATE_MM_MAX;
use sketchrig_types::Point;

use super::{Call, Raise};
use crate::marshal::Value;

/// A length that began as a short decimal comes back as exactly that, though the two conversions round.
pub(super) fn inches(millimetres: f64) -> f64 {
    tidy(millimetres / MM_PER_INCH)
}

pub(super) fn tidy(number: f64) -> f64 {
    let short = sketchrig_types::rounded(number, 8).copysign(number);
    if (short - number).abs() <= number.abs() * 4.0 * f64::EPSILON { short } else { number }
}

/// Column by column, with the translation in inches.
pub(super) fn packed_matrix(matrix: &Matrix4<f64>) -> Value {
    let number =
        |(at, value): (usize, &f64)| if (12..15).contains(&at) { inches(*value) } else { *value };
    Value::packed(matrix.iter().enumerate().map(number))
}

pub(super) struct Arguments(std::vec::IntoIter<Value>);

fn malformed(wanted: &str) -> Raise {
    Raise::wrong_type(format_args!("wrong argument type (expected {wanted})"))
}

impl Arguments {
    /// Anything but an array holds none.
    pub fn of(value: Value) -> Self {
        Self(if let Value::Array(items) = value { items } else { Vec::new() }.into_iter())
    }

    /// `nil` once they have run out.
    pub fn value(&mut self) -> Value {
        self.0.next().unwrap_or_default()
    }

    pub fn rest(self) -> impl Iterator<Item = Value> {
        self.0
    }

    /// Takes the next argument if it is `nil`.
    fn is_nil(&mut self) -> bool {
        let is_nil = matches!(self.0.as_slice().first(), None | Some(Value::Nil));
        if is_nil {
            self.0.next();
        }
        is_nil
    }

    pub fn optional<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, Raise>,
    ) -> Result<Option<T>, Raise> {
        if self.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    /// An array, with `read` applied until it is used up.
    pub fn each<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Raise>,
    ) -> Result<Vec<T>, Raise> {
        let mut items = Self::of(self.value());
        std::iter::from_fn(|| (items.0.len() > 0).then(|| read(&mut items))).collect()
    }

    pub fn flag(&mut self) -> bool {
        self.value() == Value::Bool(true)
    }

    pub fn integer(&mut self) -> Result<i64, Raise> {
        if let Value::Int(number) = self.value() { Ok(number) } else { Err(malformed("Integer")) }
    }

    pub fn count(&mut self) -> Result<u32, Raise> {
        let number = self.integer()?;
        number.try_into().map_err(|_| Raise::argument(format_args!("{number} is out of range")))
    }

    pub fn number(&mut self) -> Result<f64, Raise> {
        match self.value() {
            Value::Float(number) => finite(number),
            Value::Int(number) => Ok(number as f64),
            _ => Err(malformed("Float")),
        }
    }

    pub fn length(&mut self) -> Result<f64, Raise> {
        millimetres(self.number()?)
    }

    /// Three plain numbers in an array.
    pub fn triple(&mut self, read: fn(&mut Self) -> Result<f64, Raise>) -> Result<Point, Raise> {
        self.each(read)?.try_into().map_err(|_| malformed("three numbers"))
    }

    pub fn text(&mut self) -> Result<String, Raise> {
        match self.value() {
            Value::Text(text) => Ok(text),
            Value::Symbol(name) => Ok(name.into_owned()),
            Value::Bytes(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            _ => Err(malformed("String")),
        }
    }

    /// Ruby packs an empty list into an empty text.
    pub fn bytes(&mut self) -> Result<Vec<u8>, Raise> {
        match self.value() {
            Value::Bytes(bytes) => Ok(bytes),
            Value::Text(text) if text.is_empty() => Ok(Vec::new()),
            _ => Err(malformed("packed numbers")),
        }
    }

    pub fn points(&mut self) -> Result<Vec<Point>, Raise> {
        let bytes = self.bytes()?;
        let point = |[x, y, z]: &[[u8; 8]; 3]| {
            let read = |number: &[u8; 8]| millimetres(f64::from_le_bytes(*number));
            Ok([read(x)?, read(y)?, read(z)?])
        };
        bytes.as_chunks().0.as_chunks().0.iter().map(point).collect()
    }

    pub fn indices(&mut self) -> Result<Vec<i32>, Raise> {
        Ok(self.bytes()?.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect())
    }

    pub fn exactly<const N: usize>(&mut self) -> Result<[Point; N], Raise> {
        self.points()?.try_into().map_err(|_| malformed("Geom::Point3d"))
    }

    /// A uniform scale in the last element, as old versions wrote it, is divided out.
    pub fn matrix(&mut self) -> Result<Matrix4<f64>, Raise> {
        let bytes = self.bytes()?;
        let numbers: [[u8; 8]; 16] =
            bytes.as_chunks().0.try_into().map_err(|_| malformed("Geom::Transformation"))?;
        let mut numbers = numbers.map(f64::from_le_bytes);
        let weight = numbers[15];
        for (at, number) in numbers.iter_mut().enumerate() {
            let scaled = millimetres(*number / weight)?;
            *number = match at {
                3 | 7 | 11 => 0.0,
                12..15 => scaled,
                _ => *number / weight,
            };
        }
        Ok(Matrix4::from_column_slice(&numbers))
    }
}

fn finite(number: f64) -> Result<f64, Raise> {
    if number.is_finite() { Ok(number) } else { Err(Raise::argument("the number is not finite")) }
}

/// Far above the protocol's limit, which is on the world's coordinates: those inside a scaled group,
/// and a transformation's own numbers, can be much larger.
pub const REACH_MM_MAX: f64 = 1000.0 * COORDINATE_MM_MAX;

fn millimetres(inches: f64) -> Result<f64, Raise> {
    let length = finite(inches)? * MM_PER_INCH;
    if length.abs() > REACH_MM_MAX {
        let message = format!("{inches} inches is out of range; the limit is {REACH_MM_MAX} mm");
        return Err(Raise::argument(message));
    }
    Ok(length)
}

impl Call<'_> {
    /// The next argument as a live entity.
    pub(super) fn entity(&mut self) -> Result<Id, Raise> {
        let number = self.arguments.integer()?;
        self.live(number)
    }

    pub(super) fn entities(&mut self) -> Result<Vec<Id>, Raise> {
        self.arguments
            .each(Arguments::integer)?
            .into_iter()
            .map(|number| self.live(number))
            .collect()
    }

    /// The next argument as a live entity of one kind, such as `Entity::as_face`.
    pub(super) fn one<T>(&mut self, kind: fn(&Entity) -> Option<&T>) -> Result<Id, Raise> {
        let id = self.entity()?;
        self.of_kind(id, kind)
    }

    pub(super) fn many<T>(&mut self, kind: fn(&Entity) -> Option<&T>) -> Result<Vec<Id>, Raise> {
        self.entities()?.into_iter().map(|id| self.of_kind(id, kind)).collect()
    }

    pub(super) fn optional<T>(
        &mut self,
        kind: fn(&Entity) -> Option<&T>,
    ) -> Result<Option<Id>, Raise> {
        if self.arguments.is_nil() { Ok(None) } else { self.one(kind).map(Some) }
    }

    pub(super) fn definition(&mut self) -> Result<Id, Raise> {
        self.one(Entity::as_definition)
    }

    /// The definition that holds an entity.
    pub(super) fn parent(&self, id: Id) -> Result<Id, Raise> {
        self.model[id].parent.ok_or_else(|| malformed("Sketchup::Drawingelement"))
    }

    pub(super) fn find(&self, number: i64) -> Option<Id> {
        let id = match usize::try_from(-1 - number) {
            Ok(index) => *self.state.pending.get(index)?,
            Err(_) => Id::new(number.try_into().ok()?)?,
        };
        self.model.get(id).map(|_| id)
    }

    pub(super) fn live(&self, number: i64) -> Result<Id, Raise> {
        self.find(number).ok_or_else(|| Raise::wrong_type("reference to deleted Entity"))
    }

    fn of_kind<T>(&self, id: Id, kind: fn(&Entity) -> Option<&T>) -> Result<Id, Raise> {
        let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        kind(&self.model[id]).map(|_| id).ok_or_else(|| malformed(name))
    }
}
