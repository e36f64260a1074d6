//! A round robin by the circle method: one seat stays, and the others turn by one each round.

use super::Pairing;

/// `round` counts from 0. Each player is first as often as second, to within one.
pub fn pair(players: usize, round: usize, legs: usize) -> Option<Vec<Pairing>> {
    // With an odd number of players, the seat that stays is empty.
    let circle = players.next_multiple_of(2) - 1;
    let pairing = |mut pair: [usize; 2], turns: usize| {
        pair.rotate_left(turns % 2);
        Pairing::between(pair, legs)
    };
    let across = (1..=circle / 2)
        .map(|step| pairing([(round + step) % circle, (round + circle - step) % circle], step));
    let last =
        if circle == players { Pairing::Bye(round) } else { pairing([round, circle], round) };
    (round < circle).then(|| across.chain([last]).collect())
}
