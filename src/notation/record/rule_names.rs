//! The names that files have for rules.

use strum::VariantArray;

use crate::{
    engine::{Preset, Rules, Win},
    notation::{Word, WrittenRules, rules::RuleFields},
};

/// Gomocup's leagues, and the opening rules that are played only in Renju. Where a name has several
/// of these words, as "Standard Renju" does, the first in this list counts.
const WORDS: &[(&str, Preset)] = &[
    ("Renju", Preset::Renju),
    ("RIF", Preset::Renju),
    ("Soosorv", Preset::Renju),
    ("Soosyrv", Preset::Renju),
    ("Taraguchi", Preset::Renju),
    ("Tarannikov", Preset::Renju),
    ("Yamaguchi", Preset::Renju),
    ("Caro", Preset::Caro),
    ("Standard", Preset::GomokuStandard),
    ("Freestyle", Preset::Gomoku),
    ("Fastgame", Preset::Gomoku),
];

/// The game on the same board that this names, if we do not referee it. Three have captures, and Omok has fouls of its own.
pub fn other_game(name: &str) -> Option<&'static str> {
    let lower_case = name.to_ascii_lowercase();
    let with_captures = ["Keryo", "Pente", "Ninuki"]
        .into_iter()
        .find(|game| lower_case.contains(&game.to_ascii_lowercase()));
    // "Gomoku" has these four letters too.
    with_captures.or(has_word(name, "Omok").then_some("Omok"))
}

fn has_word(name: &str, word: &str) -> bool {
    name.split(|letter: char| !letter.is_ascii_alphabetic())
        .any(|own| own.eq_ignore_ascii_case(word))
}

/// The rules of this name, if it is known.
pub fn read(name: &str) -> Option<WrittenRules> {
    if let Ok(code) = name.parse() {
        return from_gomocup_code(code);
    }
    let has = |word| has_word(name, word);
    let by_word = || {
        let named = WORDS.iter().find(|(word, _)| has(word)).map(|&(_, preset)| preset);
        // Tournaments that open with Swap2 are won by exactly five.
        named.or((has("Swap") && name.contains('2')).then_some(Preset::GomokuStandard))
    };
    Some(match Word::find(name).map(|Word(preset)| preset).or_else(by_word)? {
        Preset::Caro if has("overline") => caro_overline(),
        preset => preset.into(),
    })
}

/// The protocol's `INFO rule`: a sum of 1 for exactly five, 4 for Renju and 8 for Caro. Its 2, for
/// playing on after a win, changes no line.
fn from_gomocup_code(code: u8) -> Option<WrittenRules> {
    Some(match code & !2 {
        0 => Preset::Gomoku.into(),
        1 => Preset::GomokuStandard.into(),
        4 | 5 => Preset::Renju.into(),
        8 => caro_overline(),
        9 => Preset::Caro.into(),
        _ => return None,
    })
}

fn caro_overline() -> WrittenRules {
    WrittenRules::Fields(RuleFields::preset_with(Preset::Caro, Win::CaroOverline))
}

/// The name of these rules, if they are a preset's on a board of any size, with or without passes.
pub fn write(rules: &Rules) -> Option<&'static str> {
    let is_it = |&&preset: &&Preset| {
        WrittenRules::from(preset).resolve_on(rules.size()) == Ok(rules.without_passes())
    };
    let preset = *Preset::VARIANTS.iter().find(is_it)?;
    Some(WORDS.iter().find(|(_, named)| *named == preset).map_or(preset.into(), |(name, _)| name))
}
