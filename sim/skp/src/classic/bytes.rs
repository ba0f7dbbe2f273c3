//! Numbers and strings, as MFC writes them.

use sketchrig_model::MM_PER_INCH;
use sketchrig_types::Point;

use super::Result;
use crate::SkpError;

const STRING_MARK: [u8; 3] = [0xFF, 0xFE, 0xFF];

pub struct Bytes<'a> {
    rest: &'a [u8],
    /// How many infinities and NaNs were read as zero.
    pub not_finite: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest, not_finite: 0 }
    }

    pub fn left(&self) -> usize {
        self.rest.len()
    }

    #[cold]
    pub fn damaged(&self, what: &str) -> SkpError {
        SkpError::Damaged(format!("{what}, {} bytes before its end", self.left()))
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(length) else {
            return Err(SkpError::Truncated);
        };
        self.rest = rest;
        Ok(taken)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((taken, rest)) = self.rest.split_first_chunk() else {
            return Err(SkpError::Truncated);
        };
        self.rest = rest;
        Ok(*taken)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    /// A mask, then those bytes of the number that the mask selects.
    #[inline]
    pub fn sparse_u64(&mut self) -> Result<u64> {
        let (mut mask, mut number) = (self.u8()?, 0);
        while mask != 0 {
            number |= u64::from(self.u8()?) << (8 * mask.trailing_zeros());
            mask &= mask - 1;
        }
        Ok(number)
    }

    /// Of items that each take at least `item_bytes`, so that it is safe to allocate for.
    #[inline]
    pub fn count(&mut self, item_bytes: usize) -> Result<usize> {
        let count = self.u32()? as usize;
        if count > self.left() / item_bytes { Err(SkpError::Truncated) } else { Ok(count) }
    }

    /// A count, then items of one size.
    pub fn counted(&mut self, item_bytes: usize) -> Result<&'a [u8]> {
        let count = self.count(item_bytes)?;
        self.take(count * item_bytes)
    }

    #[inline]
    pub fn any_f64(&mut self) -> Result<f64> {
        self.array().map(f64::from_le_bytes)
    }

    #[inline]
    fn scaled(&mut self, factor: f64) -> Result<f64> {
        let number = self.any_f64()? * factor;
        self.not_finite += usize::from(!number.is_finite());
        Ok(if number.is_finite() { number } else { 0.0 })
    }

    /// Always finite, as are the lengths, points and directions.
    #[inline]
    pub fn f64(&mut self) -> Result<f64> {
        self.scaled(1.0)
    }

    /// In millimetres.
    #[inline]
    pub fn length(&mut self) -> Result<f64> {
        self.scaled(MM_PER_INCH)
    }

    #[inline]
    pub fn point(&mut self) -> Result<Point> {
        Ok([self.length()?, self.length()?, self.length()?])
    }

    #[inline]
    pub fn direction(&mut self) -> Result<Point> {
        Ok([self.f64()?, self.f64()?, self.f64()?])
    }

    pub fn numbers<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.f64()?;
        }
        Ok(numbers)
    }

    pub fn string(&mut self) -> Result<String> {
        let units = self.string_bytes()?.as_chunks().0.iter().copied().map(u16::from_le_bytes);
        let mut text = String::with_capacity(units.len());
        text.extend(char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)));
        Ok(text)
    }

    /// For a string that is not needed.
    pub fn string_bytes(&mut self) -> Result<&'a [u8]> {
        if self.array()? != STRING_MARK {
            return Err(self.damaged("a text is missing"));
        }
        let units = match self.u8()? {
            u8::MAX => match self.u16()? {
                u16::MAX => self.count(2)?,
                units => units.into(),
            },
            units => units.into(),
        };
        self.take(2 * units)
    }
}
