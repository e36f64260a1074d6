//! Games against itself, with what the search made of each position.

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    engine::{Game, Point, Rules},
    search::{
        Budget, Searcher,
        patterns::{PatternSearch, alpha_beta::PLY},
        tactics,
        transpositions::WIN,
    },
};

/// One move in so many is a poor one, so that the weights also learn how those are punished.
const SLIP_ODDS: u32 = 16;
/// A game ends once a win is this few plies away.
const EVIDENT: i32 = 7;
/// A longer game is called a draw.
const MAX_STONES: usize = 160;

/// What the search made of a position.
#[derive(Clone, Copy)]
pub struct Judgement {
    /// The best move.
    pub best: Point,
    /// The score for its maker.
    pub score: i32,
}

/// A game against itself.
pub struct PlayedGame {
    /// It stops short of an evident win.
    pub game: Game,
    /// Of the position before each move, ending with the one that the game was left in.
    pub judgements: Vec<Judgement>,
}

/// Two to nine stones around a point that may be anywhere, placed at random.
pub fn opening(rules: Rules, random: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(rules);
    let points = Vec::from_iter(game.open_points());
    let (centre, spread) = (points.choose(random).copied(), random.random_range(2..=5));
    let is_near = |point: &Point| centre.is_some_and(|centre| point.distance(centre) <= spread);
    let near = Vec::from_iter(points.into_iter().filter(is_near));
    let count = random.random_range(2..10);
    for &point in near.sample(random, count) {
        if game.play(point).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

/// Plays on from `game`, starting no new depth once a move has taken `nodes`.
pub fn self_play(searcher: &mut Searcher, mut game: Game, nodes: u64) -> PlayedGame {
    let mut judgements = Vec::new();
    while let Some((judgement, point)) = judge(searcher, &game, nodes) {
        judgements.push(judgement);
        let plies_left = WIN - judgement.score.abs() - game.ply() as i32;
        if plies_left <= EVIDENT || game.stone_count() >= MAX_STONES || game.play(point).is_err() {
            break;
        }
        if game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    PlayedGame { game, judgements }
}

/// What the search thinks, and the move to play.
fn judge(searcher: &mut Searcher, game: &Game, nodes: u64) -> Option<(Judgement, Point)> {
    let mut budget = Budget::nodes(4 * nodes);
    let allowed = tactics::choices(game, &budget).points;
    searcher.tables.transpositions().grow_older();
    let mut search = PatternSearch::new(game, searcher, &mut budget)?;
    let mut root = search.root(&allowed);
    for plies in 1..40 {
        let enough = if root.moves.len() == 1 { nodes / 8 } else { nodes };
        if search.budget.nodes >= enough || search.search_depth(&mut root, plies * PLY).is_err() {
            break;
        }
    }
    let slips = search.random.random_ratio(1, SLIP_ODDS) && root.moves.len() > 12;
    let place = if slips { search.random.random_range(1..12) } else { 0 };
    let [best, played] = [0, place].map(|place| search.field.size.point(root.moves[place].cell()));
    Some((Judgement { best, score: root.score }, played))
}
