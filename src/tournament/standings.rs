//! Points and tie-breaks, worked out afresh from the pairings. Halves and quarters are exact in an `f64`.

use super::{Entrant, Pairing, Tournament};

/// One player's tournament so far.
#[derive(Clone, Default)]
pub(super) struct Card {
    pub is_withdrawn: bool,
    pub points: f64,
    pub byes: usize,
    /// In order, and only those in which a leg is decided.
    pub encounters: Vec<Encounter>,
}

#[derive(Clone, Copy)]
pub(super) struct Encounter {
    pub opponent: usize,
    pub was_first: bool,
    pub points: f64,
}

pub struct Standing<'a> {
    pub rank: usize,
    pub entrant: &'a Entrant,
    pub points: f64,
    pub buchholz: f64,
    pub berger: f64,
}

impl Standing<'_> {
    fn merit(&self) -> [f64; 3] {
        [self.points, self.buchholz, self.berger]
    }
}

impl Tournament {
    /// The best first. Those who share a rank are in the order in which they joined.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let cards = self.cards();
        let mut rows = Vec::from_iter(self.entrants.iter().zip(&cards).map(|(entrant, card)| {
            let mut row =
                Standing { rank: 1, entrant, points: card.points, buchholz: 0.0, berger: 0.0 };
            for encounter in &card.encounters {
                row.buchholz += cards[encounter.opponent].points;
                row.berger += encounter.points * cards[encounter.opponent].points;
            }
            row
        }));
        rows.sort_by(|a, b| b.merit().partial_cmp(&a.merit()).unwrap_or(std::cmp::Ordering::Equal));
        for place in 1..rows.len() {
            let above = &rows[place - 1];
            rows[place].rank =
                if above.merit() == rows[place].merit() { above.rank } else { place + 1 };
        }
        rows
    }

    /// Both players' points from the legs that are decided. None while none is.
    pub fn points_in(&self, pairing: &Pairing) -> Option<[f64; 2]> {
        match pairing {
            Pairing::Bye(_) => Some([self.settings.points_for_a_bye(), 0.0]),
            Pairing::Games(_, legs) => {
                let points = legs.iter().filter_map(|leg| Some(leg.score()?.points()));
                points.reduce(|[a, b], [c, d]| [a + c, b + d])
            }
        }
    }

    /// One for each entrant.
    pub(super) fn cards(&self) -> Vec<Card> {
        let blank =
            |entrant: &Entrant| Card { is_withdrawn: entrant.is_withdrawn, ..Card::default() };
        let mut cards = Vec::from_iter(self.entrants.iter().map(blank));
        for pairing in self.shown_rounds().iter().flatten() {
            match (pairing, self.points_in(pairing)) {
                (_, None) => {}
                (&Pairing::Bye(player), Some([points, _])) => {
                    cards[player].points += points;
                    cards[player].byes += 1;
                }
                (Pairing::Games(players, _), Some(points)) => {
                    for side in [0, 1] {
                        let (card, points) = (&mut cards[players[side]], points[side]);
                        let (opponent, was_first) = (players[1 - side], side == 0);
                        card.points += points;
                        card.encounters.push(Encounter { opponent, was_first, points });
                    }
                }
            }
        }
        cards
    }
}
