//! Turns played games into training inputs and targets.

use super::PlayedGame;
use crate::{
    engine::Game,
    search::{
        Budget, Searcher,
        patterns::{
            PatternSearch,
            crossing::Threat,
            network::{
                MAX_GUESS, SCORE_UNIT,
                parameters::{self, Role, is_blank},
            },
        },
    },
};

/// TD(lambda): the share of a position's target that comes from the next position's.
const HINDSIGHT: f32 = 0.75;

pub struct Sample {
    /// The mover's, and the other's.
    pub roles: [Role; 2],
    pub cells: Box<[CellSample]>,
    /// The mover's expected points.
    pub target: f32,
    pub is_threatened: bool,
    /// The moves, with the best first.
    pub moves: Box<[MoveSample]>,
}

/// The cells that have the same shapes.
pub struct CellSample {
    /// The mover's set of shapes, and the other's.
    pub sets: [u16; 2],
    pub count: u8,
}

pub struct MoveSample {
    /// Its index among the sample's cells.
    pub cell: u16,
    /// Indexes among the parameters.
    pub surroundings: [u16; 4],
    pub nearness: [u8; 2],
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The positions of a game that a search would evaluate, not decide by tactics.
pub fn samples(played: &PlayedGame, searcher: &mut Searcher) -> Option<Vec<Sample>> {
    let (mut budget, moves) = (Budget::nodes(u64::MAX), played.game.moves());
    let mut search = PatternSearch::new(&Game::new(*played.game.rules()), searcher, &mut budget)?;
    let size = search.field.size;
    moves
        .iter()
        .filter_map(|stone| size.index(stone.point))
        .for_each(|cell| search.field.play(cell));

    let (mut samples, mut later) = (Vec::new(), None);
    for (ply, judgement) in (0..=moves.len()).rev().zip(played.judgements.iter().rev()) {
        let searched = sigmoid(judgement.score as f32 / SCORE_UNIT as f32);
        let target = match moves.get(ply).zip(later) {
            _ if judgement.score.abs() > MAX_GUESS => searched,
            Some((stone, later)) if stone.point == judgement.best => {
                searched + HINDSIGHT * (1.0 - later - searched)
            }
            Some(_) => searched,
            None => 0.5,
        };
        later = Some(target);
        samples
            .extend(size.index(judgement.best).and_then(|best| sample(&mut search, best, target)));
        search.undo();
    }
    Some(samples)
}

pub fn sample(search: &mut PatternSearch, best: usize, target: f32) -> Option<Sample> {
    let (field, me) = (&search.field, search.field.mover());
    let players = [me, me.opponent()];
    if players.iter().any(|&player| field.has(player, Threat::Five))
        || field.open_four(me).is_some()
    {
        return None;
    }
    let mut moves = Vec::new();
    search.list_moves(&mut moves, Threat::Link);
    let field = &search.field;
    moves.retain(|at| field.is_allowed(me, at.cell()));
    let place = moves.iter().position(|at| at.cell() == best)?;
    moves.swap(0, place);

    let sets_at = |cell| players.map(|player| field.crossing(player, cell).set() as u16);
    let has_features = |sets: &[u16; 2]| !sets.iter().all(|&set| is_blank(set.into()));
    let mut sets = Vec::from_iter((0..field.size.area()).map(sets_at).filter(has_features));
    // A move on a blank cell needs it all the same.
    sets.extend(moves.iter().map(|at| sets_at(at.cell())).filter(|sets| !has_features(sets)));
    sets.sort_unstable();
    let cells = sets
        .chunk_by(PartialEq::eq)
        .map(|same| CellSample { sets: same[0], count: same.len() as u8 });
    let (cells, distances) = (Box::from_iter(cells), search.evaluator.distances(field));
    let moves = moves.iter().map(|at| at.cell()).map(|cell| MoveSample {
        cell: cells.partition_point(|other| other.sets < sets_at(cell)) as u16,
        surroundings: [0, 1, 2, 3]
            .map(|axis| parameters::surroundings(field.surroundings(cell, axis), me) as u16),
        nearness: [0, 1]
            .map(|age| distances(cell, age))
            .map(|[rows, cols]| parameters::nearness(rows, cols) as u8),
    });
    Some(Sample {
        roles: players.map(|player| Role::of(player, field.shapes.win)),
        target,
        is_threatened: field.defences().is_some(),
        moves: moves.collect(),
        cells,
    })
}
