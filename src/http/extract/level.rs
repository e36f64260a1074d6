//! A bot's level, as a request gives it.

use crate::{
    http::error::{Code, Problem},
    search::Level,
};

/// `pointer` names the field that held the number.
pub fn level(number: Option<u64>, pointer: &'static str) -> Result<Option<Level>, Problem> {
    let refusal = || Problem::new(Code::InvalidRequest, "a level is from 1 to 5").at(pointer);
    number.map(|number| Level::new(number).ok_or_else(refusal)).transpose()
}
