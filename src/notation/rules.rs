//! Rules as a preset's name or an object.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    scalars::{PresetWord, TurnsWord, WinWord, Word},
    whole,
};
use crate::engine::{Preset, Rules, RulesError, Size, Win};

/// What the rules say of a board's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Size(Size),
    Square,
    Rectangle,
}

/// A preset's name, or an object. Left out, it means tic-tac-toe, unless a board gives another size.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "judge", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "judge", schema(as = Rules))]
#[cfg_attr(feature = "judge", serde(untagged))]
pub enum WrittenRules {
    Preset(PresetWord),
    Fields(RuleFields),
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "judge", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RuleFields {
    /// Start from this preset. The other fields override it.
    preset: Option<PresetWord>,
    /// The side of a square board. The default is 3.
    #[cfg_attr(feature = "judge", schema(minimum = 1, maximum = 10_000))]
    #[serde(default, deserialize_with = "whole::optional")]
    size: Option<usize>,
    #[cfg_attr(feature = "judge", schema(minimum = 1, maximum = 10_000))]
    #[serde(default, deserialize_with = "whole::optional")]
    rows: Option<usize>,
    #[cfg_attr(feature = "judge", schema(minimum = 1, maximum = 10_000))]
    #[serde(default, deserialize_with = "whole::optional")]
    cols: Option<usize>,
    /// No edges. Coordinates are any integers within ±(2^53 − 1).
    unbounded: Option<bool>,
    /// Marks in a row that win. The default is the side of a square board.
    #[cfg_attr(feature = "judge", schema(minimum = 1))]
    #[serde(default, deserialize_with = "whole::optional")]
    k: Option<u64>,
    #[cfg_attr(feature = "judge", schema(minimum = 2, maximum = 16))]
    #[serde(default, deserialize_with = "whole::optional")]
    players: Option<u64>,
    /// A mark falls to the lowest free row.
    gravity: Option<bool>,
    win: Option<WinWord>,
    turns: Option<TurnsWord>,
    /// Whoever completes a line loses. Two players only.
    misere: Option<bool>,
    /// End the game as soon as `draw_inevitable` is true.
    early_draw: Option<bool>,
    /// A player may pass, and two passes in a row draw. It is for two who alternate, without gravity.
    passes: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrittenRulesError {
    #[error("give either `size` or `rows` and `cols`, not both")]
    SizeTwice,
    #[error("give both `rows` and `cols`, or `size` for a square board")]
    OneSide,
    #[error("an `unbounded` board has no `size`, `rows` or `cols`; drop one or the other")]
    SizeWithoutEdges,
    #[error("only a square board has a default `k`; say how many marks in a row win")]
    KNeeded,
    #[error("the file's board is {0}, but the rules give another size; leave the size out of them")]
    OtherSize(Size),
    #[error(transparent)]
    Meaningless(#[from] RulesError),
}

impl Default for WrittenRules {
    fn default() -> Self {
        Self::Fields(RuleFields::default())
    }
}

impl WrittenRules {
    pub fn resolve(self) -> Result<Rules, WrittenRulesError> {
        self.fields().resolve((3, 3))
    }

    pub(super) fn expected_shape(self) -> Result<Outline, WrittenRulesError> {
        let fields = self.fields();
        Ok(if fields.preset.is_some() || fields.names_a_size() || fields.unbounded == Some(true) {
            self.resolve()?.size().map_or(Outline::Rectangle, Outline::Size)
        } else if fields.k.is_some() {
            Outline::Rectangle
        } else {
            Outline::Square
        })
    }

    /// The rules for a board with these sides, which give the size unless the rules do.
    pub(super) fn resolve_around(
        self,
        (rows, cols): (usize, usize),
    ) -> Result<Rules, WrittenRulesError> {
        let fields = self.fields();
        // A board of an impossible width is refused later, as the board's fault.
        fields
            .resolve((rows, if fields.k.is_some() { cols.clamp(1, Size::MAX_SIDE) } else { rows }))
    }

    /// The rules for a record of this size, which replaces a preset's.
    pub(super) fn resolve_on(self, size: Option<Size>) -> Result<Rules, WrittenRulesError> {
        let (fields, Some(size)) = (self.fields(), size) else { return self.resolve() };
        if !fields.names_a_size() && fields.unbounded != Some(true) {
            let sized = RuleFields { rows: Some(size.rows()), cols: Some(size.cols()), ..fields };
            return Self::Fields(sized).resolve();
        }
        let rules = self.resolve()?;
        if rules.size() == Some(size) { Ok(rules) } else { Err(WrittenRulesError::OtherSize(size)) }
    }

    /// With passes, unless they say otherwise.
    pub(super) fn with_passes(self) -> Self {
        let fields = self.fields();
        Self::Fields(RuleFields { passes: fields.passes.or(Some(true)), ..fields })
    }

    fn fields(self) -> RuleFields {
        match self {
            Self::Preset(preset) => RuleFields { preset: Some(preset), ..RuleFields::default() },
            Self::Fields(fields) => fields,
        }
    }
}

impl From<Preset> for WrittenRules {
    fn from(preset: Preset) -> Self {
        Self::Preset(Word(preset))
    }
}

impl RuleFields {
    pub(super) fn preset_with(preset: Preset, win: Win) -> Self {
        Self { preset: Some(Word(preset)), win: Some(Word(win)), ..Self::default() }
    }

    fn names_a_size(self) -> bool {
        self.size.or(self.rows).or(self.cols).is_some()
    }

    fn resolve(self, default_sides: (usize, usize)) -> Result<Rules, WrittenRulesError> {
        let preset = self.preset.map(|Word(preset)| preset.rules());
        let k = self.k.or(preset.map(|rules| rules.k()));
        let names_a_side = self.rows.or(self.cols).is_some();
        let builder = if self.size.is_some() && names_a_side {
            return Err(WrittenRulesError::SizeTwice);
        } else if self.unbounded != Some(true) {
            if preset.is_none() && self.rows.is_some() != self.cols.is_some() {
                return Err(WrittenRulesError::OneSide);
            }
            let preset_size = preset.and_then(|rules| rules.size());
            let (rows, cols) = preset_size.map_or(default_sides, |size| (size.rows(), size.cols()));
            let rows = self.size.or(self.rows).unwrap_or(rows);
            let cols = self.size.or(self.cols).unwrap_or(cols);
            let k = k.or((rows == cols).then_some(rows as u64));
            Rules::bounded(rows, cols, k.ok_or(WrittenRulesError::KNeeded)?)
        } else if self.size.is_some() || names_a_side {
            return Err(WrittenRulesError::SizeWithoutEdges);
        } else {
            Rules::unbounded(k.ok_or(WrittenRulesError::KNeeded)?)
        };

        let base = preset.unwrap_or_else(|| Preset::TicTacToe.rules());
        let players = self.players.map_or(Ok(base.players()), u8::try_from);
        Ok(builder
            .players(players.map_err(|_| RulesError::Players)?)
            .gravity(self.gravity.unwrap_or(base.gravity()))
            .win(self.win.map_or(base.win(), |Word(win)| win))
            .turns(self.turns.map_or(base.turns(), |Word(turns)| turns))
            .misere(self.misere.unwrap_or(base.misere()))
            .early_draw(self.early_draw.unwrap_or(base.early_draw()))
            .passes(self.passes == Some(true))
            .build()?)
    }
}

impl<'de> Deserialize<'de> for WrittenRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RulesVisitor)
    }
}

/// Unlike an untagged enum, this keeps the error and its path.
struct RulesVisitor;

impl<'de> de::Visitor<'de> for RulesVisitor {
    type Value = WrittenRules;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a preset's name such as \"gomoku\", or an object such as {\"size\": 5, \"k\": 4}",
        )
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<WrittenRules, E> {
        Word::parse(name).map(WrittenRules::Preset)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<WrittenRules, A::Error> {
        RuleFields::deserialize(de::value::MapAccessDeserializer::new(map))
            .map(WrittenRules::Fields)
    }
}

/// The rules with every field filled in. This object is itself valid as `rules` in a request.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "judge", derive(utoipa::ToSchema))]
pub struct ResolvedRules {
    #[cfg_attr(feature = "judge", schema(required))]
    pub rows: Option<usize>,
    #[cfg_attr(feature = "judge", schema(required))]
    pub cols: Option<usize>,
    pub unbounded: bool,
    pub k: u64,
    pub players: u8,
    pub gravity: bool,
    pub win: WinWord,
    pub turns: TurnsWord,
    pub misere: bool,
    pub early_draw: bool,
    /// It is left out when it is false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "judge", schema(required = false))]
    pub passes: bool,
}

impl From<&Rules> for ResolvedRules {
    fn from(rules: &Rules) -> Self {
        Self {
            rows: rules.size().map(Size::rows),
            cols: rules.size().map(Size::cols),
            unbounded: rules.size().is_none(),
            k: rules.k(),
            players: rules.players(),
            gravity: rules.gravity(),
            win: Word(rules.win()),
            turns: Word(rules.turns()),
            misere: rules.misere(),
            early_draw: rules.early_draw(),
            passes: rules.passes(),
        }
    }
}
