//! The network as it is run: integers, in tables that need no more than a lookup.

use std::{
    array::from_fn,
    sync::{LazyLock, OnceLock},
};

use super::{
    file,
    parameters::{self, DISTANCES, INPUT_SCALE, Parameters, Role, SURROUNDINGS, Vector, swapped},
    vectors::{Lanes, Layer, WEIGHT_UNIT},
};
use crate::{
    engine::{Player, Win},
    search::patterns::{crossing::SHAPE_SETS, field::PLAYERS},
};

/// A feature, a hidden unit or an appeal of 1 is held as this.
pub const UNIT: i32 = 64;

pub struct Weights {
    parameters: Parameters,
    /// For all other rules, and for Renju. Each is worked out when first needed.
    sides: [OnceLock<[Side; 2]>; 2],
}

/// One player's [`Parameters`]. In all features here, the first player's half comes first.
pub struct Side {
    /// These two are by the player's set of shapes.
    pub features: Vec<Lanes>,
    pub appeals: Vec<[[i16; 2]; 2]>,
    /// The rest are for when the player is to move.
    pub hidden: Layer,
    pub output: Lanes,
    pub output_bias: i16,
    pub queries: [Layer; 2],
    pub surroundings: [[i16; SURROUNDINGS]; 2],
    pub nearness: [[[i16; DISTANCES]; DISTANCES]; 2],
}

impl Weights {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::new(file::read(include_bytes!("weights.bin")).expect("they fit this build"))
        });
        &SHIPPED
    }

    pub fn new(parameters: Parameters) -> Self {
        Self { parameters, sides: Default::default() }
    }

    pub fn sides(&self, win: Win) -> &[Side; 2] {
        self.sides[usize::from(win == Win::Renju)]
            .get_or_init(|| PLAYERS.map(|player| Side::new(&self.parameters, player, win)))
    }
}

impl Side {
    fn new(parameters: &Parameters, player: Player, win: Win) -> Self {
        let role = Role::of(player, win);
        let turned = |own: &Vector| if player == Player::FIRST { *own } else { swapped(own) };
        let rows = (0..SHAPE_SETS.len()).map(|set| parameters.row(role, set));
        let (features, appeals) = rows
            .map(|row| (lanes(turned(&row.features)), row.appeals.map(|pair| pair.map(units))))
            .unzip();
        let (hidden, query) =
            (parameters.hidden.each_ref().map(turned), parameters.query.each_ref().map(turned));
        let nearness = |appeals: [f32; _]| {
            from_fn(|rows| from_fn(|cols| units(appeals[parameters::nearness(rows, cols)])))
        };
        Self {
            features,
            appeals,
            hidden: Layer::new(
                |input, output| weight(INPUT_SCALE * hidden[output][input]),
                lanes(parameters.hidden_biases[role as usize]),
            ),
            output: Lanes(parameters.outputs[role as usize].map(weight)),
            output_bias: units(parameters.output_biases[role as usize]),
            queries: parameters.query_biases.map(|biases| {
                Layer::new(
                    |input, output| weight(INPUT_SCALE * query[input][output]),
                    lanes(turned(&biases)),
                )
            }),
            surroundings: from_fn(|threat| {
                from_fn(|contents| {
                    units(
                        parameters.surroundings[parameters::surroundings(contents, player)][threat],
                    )
                })
            }),
            nearness: parameters.nearness.map(nearness),
        }
    }
}

fn units(number: f32) -> i16 {
    (number * UNIT as f32).round() as i16
}

fn lanes(vector: Vector) -> Lanes {
    Lanes(vector.map(units))
}

fn weight(number: f32) -> i16 {
    (number * WEIGHT_UNIT as f32).round() as i16
}
