//! The rules of well-known games.

use super::{Rules, Turns, Win};

/// A well-known game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// Three in a row on 3×3.
    TicTacToe,
    /// Four in a row on 6 rows and 7 columns, with gravity.
    ConnectFour,
    /// Five or more on 15×15.
    Gomoku,
    /// Exactly five on 15×15.
    GomokuStandard,
    /// [`Win::Renju`] on 15×15.
    Renju,
    /// Five by [`Win::Caro`] on 15×15.
    Caro,
    /// Six or more on 19×19, with [`Turns::Connect6`].
    Connect6,
}

impl Preset {
    /// The game's rules.
    pub fn rules(self) -> Rules {
        let gomoku = Rules::bounded(15, 15, 5);
        let rules = match self {
            Self::TicTacToe => Rules::bounded(3, 3, 3),
            Self::ConnectFour => Rules::bounded(6, 7, 4).gravity(true),
            Self::Gomoku => gomoku,
            Self::GomokuStandard => gomoku.win(Win::Exact),
            Self::Renju => gomoku.win(Win::Renju),
            Self::Caro => gomoku.win(Win::Caro),
            Self::Connect6 => Rules::bounded(19, 19, 6).turns(Turns::Connect6),
        };
        rules.build().expect("every preset is a valid rule set")
    }

    /// The preset that has these rules, with or without passes.
    #[cfg(feature = "server")]
    pub(crate) fn of(rules: Rules) -> Option<Self> {
        let mut all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.find(|preset| preset.rules() == rules.without_passes())
    }
}
