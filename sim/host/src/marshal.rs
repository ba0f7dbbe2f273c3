//! The plain part of Ruby's Marshal format, which is the one codec that Ruby has in C and at start-up.

use std::borrow::Cow;
use std::io::Write;

const VERSION: [u8; 2] = [4, 8];
const DEPTH_MAX: usize = 64;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Bytes(Vec<u8>),
    Text(String),
    Symbol(Cow<'static, str>),
    Array(Vec<Value>),
    /// Written as an array. A list of millions takes a quarter of the memory in this form.
    Integers(Vec<i64>),
    Hash(Vec<(Value, Value)>),
}

impl Value {
    pub const fn symbol(name: &'static str) -> Self {
        Self::Symbol(Cow::Borrowed(name))
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }

    /// Doubles as Ruby's `unpack('E*')` reads them, which is far quicker than Marshal's decimal floats.
    pub fn packed(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::Bytes(numbers.into_iter().flat_map(f64::to_le_bytes).collect())
    }

    pub fn load(bytes: &[u8]) -> Option<Self> {
        let rest = bytes.strip_prefix(&VERSION)?;
        Reader { rest, symbols: Vec::new(), objects: Vec::new(), is_repeat: false }.value(0)
    }

    pub fn dump(&self, out: &mut Vec<u8>) {
        out.extend(VERSION);
        self.write(out);
    }

    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Nil => out.push(b'0'),
            Self::Bool(flag) => out.push(if *flag { b'T' } else { b'F' }),
            Self::Int(number) if (-1 << 30..1 << 30).contains(number) => header(out, b'i', *number),
            Self::Int(number) => {
                out.push(b'l');
                header(out, if *number < 0 { b'-' } else { b'+' }, 4);
                out.extend(number.unsigned_abs().to_le_bytes());
            }
            Self::Float(number) => write_float(out, *number),
            Self::Bytes(bytes) => write_bytes(out, b'"', bytes),
            Self::Text(text) => {
                out.push(b'I');
                write_bytes(out, b'"', text.as_bytes());
                out.extend(b"\x06:\x06ET");
            }
            Self::Symbol(name) => write_bytes(out, b':', name.as_bytes()),
            Self::Array(items) => {
                header(out, b'[', items.len() as i64);
                items.iter().for_each(|item| item.write(out));
            }
            Self::Integers(numbers) => {
                header(out, b'[', numbers.len() as i64);
                numbers.iter().for_each(|number| Self::Int(*number).write(out));
            }
            Self::Hash(pairs) => {
                header(out, b'{', pairs.len() as i64);
                pairs.iter().flat_map(|(key, value)| [key, value]).for_each(|it| it.write(out));
            }
        }
    }

    pub fn into_json(self) -> serde_json::Value {
        match self {
            Self::Nil => serde_json::Value::Null,
            Self::Bool(flag) => flag.into(),
            Self::Int(number) => number.into(),
            Self::Float(number) => number.into(),
            Self::Bytes(bytes) => String::from_utf8_lossy(&bytes).into(),
            Self::Text(text) => text.into(),
            Self::Symbol(name) => name.into(),
            Self::Array(items) => items.into_iter().map(Self::into_json).collect(),
            Self::Integers(numbers) => numbers.into(),
            Self::Hash(pairs) => {
                let key = |key: Self| key.into_json().as_str().unwrap_or_default().to_owned();
                pairs.into_iter().map(|(name, value)| (key(name), value.into_json())).collect()
            }
        }
    }
}

fn header(out: &mut Vec<u8>, tag: u8, number: i64) {
    out.push(tag);
    match number {
        0 => out.push(0),
        1..=122 => out.push(number as u8 + 5),
        _ => {
            out.push(if number < 0 { -4_i8 as u8 } else { 4 });
            out.extend((number as i32).to_le_bytes());
        }
    }
}

fn write_bytes(out: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    header(out, tag, bytes.len() as i64);
    out.extend(bytes);
}

fn write_float(out: &mut Vec<u8>, number: f64) {
    out.extend(b"f\0");
    let start = out.len();
    let written = if number.is_nan() { write!(out, "nan") } else { write!(out, "{number:e}") };
    written.expect("memory takes every write");
    out[start - 1] = (out.len() - start) as u8 + 5;
}

struct Reader<'a> {
    rest: &'a [u8],
    symbols: Vec<&'a [u8]>,
    /// Where each object starts; a later mention of one is read by going back there.
    objects: Vec<&'a [u8]>,
    is_repeat: bool,
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        let start = self.rest;
        let tag = self.take(1).filter(|_| depth <= DEPTH_MAX)?[0];
        if !self.is_repeat && b"fl\"I[{".contains(&tag) {
            self.objects.push(start);
        }
        Some(match tag {
            b'0' => Value::Nil,
            b'T' | b'F' => Value::Bool(tag == b'T'),
            b'i' => Value::Int(self.number()?),
            b'l' => Value::Int(self.big_number()?),
            b'f' => Value::Float(str::from_utf8(self.bytes()?).ok()?.parse().ok()?),
            b'"' => Value::Bytes(self.bytes()?.to_vec()),
            b'I' => self.text(depth)?,
            b':' | b';' => Value::Symbol(str::from_utf8(self.symbol(tag)?).ok()?.to_owned().into()),
            b'[' => Value::Array(
                (0..self.count()?).map(|_| self.value(depth + 1)).collect::<Option<_>>()?,
            ),
            b'{' => {
                Value::Hash((0..self.count()?).map(|_| self.pair(depth)).collect::<Option<_>>()?)
            }
            b'@' => self.repeat(depth)?,
            _ => return None,
        })
    }

    fn pair(&mut self, depth: usize) -> Option<(Value, Value)> {
        Some((self.value(depth + 1)?, self.value(depth + 1)?))
    }

    fn text(&mut self, depth: usize) -> Option<Value> {
        self.take(1).filter(|tag| tag == b"\"")?;
        let text = String::from_utf8_lossy(self.bytes()?).into_owned();
        for _ in 0..self.count()? {
            self.pair(depth)?;
        }
        Some(Value::Text(text))
    }

    fn symbol(&mut self, tag: u8) -> Option<&'a [u8]> {
        if tag == b';' {
            let index = self.count()?;
            return self.symbols.get(index).copied();
        }
        let name = self.bytes()?;
        if !self.is_repeat {
            self.symbols.push(name);
        }
        Some(name)
    }

    fn repeat(&mut self, depth: usize) -> Option<Value> {
        let index = self.count()?;
        let resume = std::mem::replace(&mut self.rest, *self.objects.get(index)?);
        let was_repeat = std::mem::replace(&mut self.is_repeat, true);
        let value = self.value(depth + 1);
        (self.rest, self.is_repeat) = (resume, was_repeat);
        value
    }

    fn number(&mut self) -> Option<i64> {
        let first = i64::from(self.take(1)?[0] as i8);
        if first.abs() > 4 {
            return Some(first - 5 * first.signum());
        }
        let mut bytes = [if first < 0 { 0xFF } else { 0 }; 8];
        let count = first.unsigned_abs() as usize;
        bytes[..count].copy_from_slice(self.take(count)?);
        Some(i64::from_le_bytes(bytes))
    }

    /// Saturates at the ends of an `i64`.
    fn big_number(&mut self) -> Option<i64> {
        let sign = if self.take(1)? == b"-" { -1 } else { 1 };
        let length = self.count()?.checked_mul(2)?;
        let digits = self.take(length)?.iter().rev();
        let grow =
            |sum: i64, digit: &u8| sum.saturating_mul(256).saturating_add(sign * i64::from(*digit));
        Some(digits.fold(0, grow))
    }

    fn count(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let count = self.count()?;
        self.take(count)
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }
}

macro_rules! conversions {
    ($($source:ty => $convert:expr,)*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

conversions! {
    () => |()| Value::Nil,
    bool => Value::Bool,
    i64 => Value::Int,
    u8 => |number: u8| Value::Int(number.into()),
    u32 => |number: u32| Value::Int(number.into()),
    usize => |number| Value::Int(number as i64),
    f64 => Value::Float,
    String => Value::Text,
    &str => |text: &str| Value::Text(text.to_owned()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Nil, Into::into)
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::list(items)
    }
}

impl From<&serde_json::Value> for Value {
    fn from(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Self::Int),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items),
            Json::Object(members) => Self::Hash(
                members.iter().map(|(key, it)| (key.as_str().into(), it.into())).collect(),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_links_to_earlier_objects_and_symbols() {
        // By the format's description: [:a, :a, "é", the same String, -300, 2**40, 1.5, the same Float]
        let bytes = b"\x04\x08[\x0d:\x06a;\x00I\"\x07\xc3\xa9\x06:\x06ET@\x06i\xfe\xd4\xfe\
                      l+\x08\x00\x00\x00\x00\x00\x01f\x081.5@\x08";
        let (a, text) = (Value::symbol("a"), Value::from("é"));
        let numbers = [Value::Int(-300), Value::Int(1 << 40), 1.5.into(), 1.5.into()];
        let expected = [[a.clone(), a, text.clone(), text], numbers].concat();
        assert_eq!(Value::load(bytes), Some(Value::Array(expected)));
    }

    #[test]
    fn reads_what_it_writes_and_refuses_every_prefix_of_it() {
        let numbers = [0, 122, 123, -1, (1 << 30) - 1, 1 << 30, i64::MIN, i64::MAX];
        let floats = [0.1, -0.0, f64::INFINITY, f64::MIN_POSITIVE];
        let value = Value::Hash(vec![(numbers.into(), floats.into()), ("k".into(), ().into())]);
        let mut bytes = Vec::new();
        value.dump(&mut bytes);
        assert_eq!(Value::load(&bytes), Some(value));
        assert!((0..bytes.len()).all(|end| Value::load(&bytes[..end]).is_none()));
    }

    #[test]
    fn refuses_an_array_that_holds_itself() {
        assert_eq!(Value::load(b"\x04\x08[\x06@\x00"), None);
    }
}
