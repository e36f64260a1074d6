//! A point in time, as answers give it and requests do.

use std::{
    fmt,
    time::{Duration, UNIX_EPOCH},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};
use utoipa::ToSchema;

use crate::session::Millis;

/// The end of the year 9999, which is the last that the format can hold.
const LATEST: Millis = 253_402_300_799_999;

/// RFC 3339. Answers give it in UTC, to the millisecond.
#[derive(Clone, Copy, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub Millis);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = Duration::from_millis(self.0.clamp(0, LATEST).cast_unsigned());
        humantime::format_rfc3339_millis(UNIX_EPOCH + since).fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let wanted = "a date and time with its offset, as in 2030-01-31T18:00:00Z or 2030-01-31T19:00:00+01:00";
        let time = OffsetDateTime::parse(text.trim(), &Rfc3339)
            .map_err(|_| de::Error::invalid_value(de::Unexpected::Str(&text), &wanted))?;
        Ok(Self(time.unix_timestamp() * 1000 + Millis::from(time.millisecond())))
    }
}
