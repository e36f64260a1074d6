//! The names that files have for rules.

use strum::VariantArray;

use crate::{
    engine::{Preset, Rules, Win},
    notation::{Word, WrittenRules, rules::RuleFields},
};

/// Gomocup's leagues, and the opening rules that are played only in Renju.
const NAMES: &[(&str, Preset)] = &[
    ("Freestyle", Preset::Gomoku),
    ("Standard", Preset::GomokuStandard),
    ("Renju", Preset::Renju),
    ("Caro", Preset::Caro),
    ("Fastgame", Preset::Gomoku),
    ("RIF", Preset::Renju),
    ("Soosyrv", Preset::Renju),
    ("Taraguchi", Preset::Renju),
    ("Tarannikov", Preset::Renju),
    ("Yamaguchi", Preset::Renju),
];

/// The rules of this name, if it is known.
pub fn read(name: &str) -> Option<WrittenRules> {
    if let Ok(code) = name.parse() {
        return from_gomocup_code(code);
    }
    // Only the first word counts in "Standard1" and "RIF rule".
    let word = name.split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
    let league = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
    let preset = Word::find(name).map(|Word(preset)| preset);
    preset.or(league.map(|&(_, preset)| preset)).map(WrittenRules::from)
}

/// The protocol's `INFO rule`: a sum of 1 for exactly five, 4 for Renju and 8 for Caro.
fn from_gomocup_code(code: u8) -> Option<WrittenRules> {
    Some(match code {
        0 => Preset::Gomoku.into(),
        1 => Preset::GomokuStandard.into(),
        4 | 5 => Preset::Renju.into(),
        8 => WrittenRules::Fields(RuleFields::preset_with(Preset::Caro, Win::CaroOverline)),
        9 => Preset::Caro.into(),
        _ => return None,
    })
}

/// The name of these rules, if they are a preset's on a board of any size.
pub fn write(rules: &Rules) -> Option<&'static str> {
    let is_it =
        |&&preset: &&Preset| WrittenRules::from(preset).resolve_on(rules.size()) == Ok(*rules);
    let preset = *Preset::VARIANTS.iter().find(is_it)?;
    Some(NAMES.iter().find(|(_, named)| *named == preset).map_or(preset.into(), |(name, _)| name))
}
