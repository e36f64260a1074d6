//! Integers, which NumPy and spreadsheets write as `3.0`. The functions are for `deserialize_with`.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, Unexpected},
};

use crate::engine::Point;

pub fn required<'de, D: Deserializer<'de>, T: TryFrom<i128>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Whole::deserialize(deserializer).map(|Whole(number)| number)
}

pub fn optional<'de, D: Deserializer<'de>, T: TryFrom<i128>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Whole(number)| number))
}

/// A float as an integer, if it is exactly one.
pub(super) fn from_float<E: de::Error>(number: f64, expected: &dyn de::Expected) -> Result<i64, E> {
    if number.fract() == 0.0 && number.abs() <= Point::MAX_COORDINATE as f64 {
        Ok(number as i64)
    } else {
        Err(E::invalid_value(Unexpected::Float(number), expected))
    }
}

pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Visitor(PhantomData)).map(Self)
    }
}

struct Visitor<T>(PhantomData<T>);

impl<T: TryFrom<i128>> de::Visitor<'_> for Visitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_signed = T::try_from(-1).is_ok();
        f.write_str(if is_signed {
            "a whole number"
        } else {
            "a whole number that is not negative"
        })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::try_from(number.into()).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::try_from(number.into())
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &"smaller"))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        let number = from_float(number, &self)?;
        self.visit_i64(number)
    }
}
