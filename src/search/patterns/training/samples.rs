//! Turns played games into training inputs and targets.

use super::PlayedGame;
use crate::{
    engine::Game,
    search::{
        Budget, Searcher,
        patterns::{
            PatternSearch,
            crossing::{SHAPE_SETS, Threat},
            evaluation::{MAX_GUESS, SCORE_UNIT},
            weights::Role,
        },
    },
};

/// TD(lambda): the share of a position's target that comes from the next position's.
const HINDSIGHT: f32 = 0.75;

pub struct Sample {
    /// The mover's, and the other's.
    pub roles: [Role; 2],
    /// For each of them, the sets of shapes on the board and how often each occurs.
    pub sets: [Box<[(u16, u8)]>; 2],
    /// The mover's expected points.
    pub target: f32,
    pub is_threatened: bool,
    /// The moves, with the best first.
    pub moves: Box<[MoveSample]>,
}

pub struct MoveSample {
    pub sets: [u16; 2],
    /// Indexes of the nearness weights in the mover's head.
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
        samples.extend(size.index(judgement.best).and_then(|best| sample(&search, best, target)));
        search.undo();
    }
    Some(samples)
}

fn sample(search: &PatternSearch, best: usize, target: f32) -> Option<Sample> {
    let field = &search.field;
    let players = [field.mover(), field.mover().opponent()];
    if field.has(players[1], Threat::Five)
        || field.has(players[0], Threat::Five)
        || field.open_four(players[0]).is_some()
    {
        return None;
    }
    let mut moves = Vec::new();
    search.list_moves(&mut moves);
    moves.retain(|at| field.is_allowed(players[0], at.cell()));
    let place = moves.iter().position(|at| at.cell() == best)?;
    moves.swap(0, place);

    let nearness = search.evaluator.nearness(field);
    let moves = moves.iter().map(|at| MoveSample {
        sets: players.map(|player| field.crossing(player, at.cell()).set() as u16),
        nearness: [0, 1].map(|age| nearness(at.cell(), age) as u8),
    });
    let sets = players.map(|player| {
        let sets = (0..field.size.area()).map(|cell| field.crossing(player, cell).set() as u16);
        let mut sets = Vec::from_iter(
            sets.filter(|&set| !super::model::is_blank(SHAPE_SETS[usize::from(set)])),
        );
        sets.sort_unstable();
        sets.chunk_by(u16::eq).map(|same| (same[0], same.len() as u8)).collect()
    });
    Some(Sample {
        roles: players.map(|player| Role::of(player, field.shapes.win)),
        sets,
        target,
        is_threatened: field.defences().is_some(),
        moves: moves.collect(),
    })
}
