//! The game that follows a finished one.

use crate::{
    engine::Player,
    session::{
        journal::{Bot, GameCreated, Seat, Seats, Terms},
        state::Session,
        time::Millis,
    },
};

impl Session {
    /// The same game again, with each seat moved on by one.
    pub fn rematch(&self, at: Millis) -> GameCreated {
        let rules = self.game.rules();
        let moved_on = |player: Player| {
            Player::from_index((player.index() + 1) % usize::from(rules.players()))
        };
        let bot = self.state.bot.map(|bot| Bot { player: moved_on(bot.player), ..bot });
        let mut created = GameCreated::new(at, rules.into(), self.setup_moves.to_vec(), bot);
        created.clock = self.state.clock.as_ref().map(|clock| clock.control);
        let terms = self.terms.as_deref().cloned().unwrap_or_default();
        // Whoever offered first may have left, and a clock starts only with the first move.
        let begin_ms =
            created.clock.filter(|_| terms.first_move_ms.is_none()).map(|clock| clock.initial_ms);
        created.terms = Terms {
            queue: None,
            is_rematch: true,
            is_challenge: false,
            wait_ms: None,
            begin_ms,
            ..terms
        };
        created.seats = self
            .seating()
            .map(|seating| Seats::new(seating.seats.invite, seating.seats.taken.clone()));
        for occupant in created.seats.iter_mut().flat_map(|seats| &mut seats.taken) {
            occupant.seat = Seat::starting_as(moved_on(occupant.seat.first_colour()));
            occupant.rating = None;
            // A linked guest's token acts only in the seats that it held.
            occupant.token = occupant.token.filter(|_| occupant.user.is_none());
        }
        created
    }
}
