//! A Swiss round, as the perfect matching of least cost. Those who have met are not connected.

use std::cmp::Reverse;

use mwmatching::{Matching, SENTINEL};
use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};

use super::{Pairing, standings::Card};

// What a pair costs, the gravest first. The matching adds them up in an `i32`.
/// For each half point between the two.
const GAP: i32 = 16_384;
/// One of them would be out by three first moves.
const THIRD_IMBALANCE: i32 = 2048;
/// For the square of that gap, so that two small gaps are preferred to one large one.
const GAP_SQUARED: i32 = 64;
/// One of them would be out by two.
const SECOND_IMBALANCE: i32 = 8;
/// One of them would be first, or second, twice running.
const REPETITION: i32 = 1;

struct Player<'a> {
    place: usize,
    card: &'a Card,
    half_points: i32,
    /// How much more often they have been first than second.
    imbalance: i32,
    was_first: Option<bool>,
}

/// The leaders' pairing comes first, and a bye last. None unless everyone who is left can be paired.
pub fn pair(cards: &[Card], legs: usize, seed: u64) -> Option<Vec<Pairing>> {
    let present = cards.iter().enumerate().filter(|(_, card)| !card.is_withdrawn);
    let mut players = Vec::from_iter(present.map(|(place, card)| Player::new(place, card)));
    players.shuffle(&mut SmallRng::seed_from_u64(seed));
    players.sort_by_key(|player| Reverse(player.half_points));

    let mates = Matching::new(edges(&players)).max_cardinality().solve();
    if players.len() < 2 || mates.len() < players.len() || mates.contains(&SENTINEL) {
        return None;
    }
    let mut pairings = Vec::new();
    let mut bye = None;
    for (index, (player, &mate)) in players.iter().zip(&mates).enumerate() {
        match players.get(mate) {
            None => bye = Some(Pairing::Bye(player.place)),
            Some(other) if index < mate => {
                let mut both = [player, other];
                both.sort_by_key(|player| (player.imbalance, player.was_first));
                pairings.push(Pairing::between(both.map(|player| player.place), legs));
            }
            Some(_) => {}
        }
    }
    pairings.extend(bye);
    Some(pairings)
}

/// Each possible pair, with its weight. With an odd number of players, one more vertex stands for the bye.
fn edges(players: &[Player<'_>]) -> Vec<(usize, usize, i32)> {
    let mut costs = Vec::new();
    for (a, one) in players.iter().enumerate() {
        let strangers = players.iter().enumerate().take(a).filter(|(_, other)| !one.has_met(other));
        costs.extend(strangers.map(|(b, other)| (a, b, one.cost_of_meeting(other))));
    }
    if let Some(last) = players.last().filter(|_| players.len() % 2 == 1) {
        let fewest = players.iter().map(|player| player.card.byes).min();
        let eligible =
            players.iter().enumerate().filter(|(_, player)| Some(player.card.byes) == fewest);
        // Twice a gap's cost, so that it goes to the lowest score even where another would close a gap.
        let cost = |player: &Player<'_>| 2 * GAP * (player.half_points - last.half_points);
        costs.extend(eligible.map(|(a, player)| (a, players.len(), cost(player))));
    }
    let highest = costs.iter().map(|&(.., cost)| cost).max().unwrap_or(0);
    costs.into_iter().map(|(a, b, cost)| (a, b, highest + 1 - cost)).collect()
}

impl<'a> Player<'a> {
    fn new(place: usize, card: &'a Card) -> Self {
        let sides = card.encounters.iter().map(|encounter| encounter.was_first);
        Self {
            place,
            card,
            half_points: (2.0 * card.points) as i32,
            imbalance: sides.clone().map(|was_first| if was_first { 1 } else { -1 }).sum(),
            was_first: sides.clone().next_back(),
        }
    }

    fn has_met(&self, other: &Self) -> bool {
        self.card.encounters.iter().any(|encounter| encounter.opponent == other.place)
    }

    fn cost_of_meeting(&self, other: &Self) -> i32 {
        let gap = (self.half_points - other.half_points).abs();
        let shared_imbalance = match self.imbalance * other.imbalance {
            ..=0 => 0,
            _ => self.imbalance.abs().min(other.imbalance.abs()),
        };
        let unevenness = match shared_imbalance {
            0 if self.was_first.is_some() && self.was_first == other.was_first => REPETITION,
            0 => 0,
            1 => SECOND_IMBALANCE,
            more => THIRD_IMBALANCE * (more - 1),
        };
        GAP * gap + GAP_SQUARED * gap * gap + unevenness
    }
}
