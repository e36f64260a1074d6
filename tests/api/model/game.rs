//! One seated game, restated as plainly as the manual words it. Players here count from 0.

use std::collections::BTreeSet;

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub size: i64,
    pub k: i64,
    pub players: usize,
    pub is_swap2: bool,
    pub first_move_ms: i64,
    pub move_ms: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(i64, i64),
    Choose(&'static str),
    Offer(&'static str, bool),
    Resign,
    Abort,
    Claim,
}

type User = String;
/// What the names of deleted users begin with here. The server shows them as null.
const DELETED: &str = "deleted ";
/// The code of a refusal.
pub type Outcome = Result<(), &'static str>;

#[derive(Clone, Debug, Default)]
pub struct Play {
    stones: Vec<(i64, i64)>,
    version: usize,
    position: usize,
    /// `end`, the winner and who ended it.
    pub end: Option<(&'static str, Option<usize>, Option<usize>)>,
    /// What is wanted and by whom, oldest first.
    offers: Vec<(&'static str, User)>,
    pub moved: BTreeSet<User>,
    past_first_turn: BTreeSet<User>,
    turn_started_at: i64,
    grace_ends_at: i64,
    choices: Vec<&'static str>,
    pub is_swapped: bool,
    pub has_rematch: bool,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub settings: Settings,
    pub is_quick_match: bool,
    pub seats: Vec<Option<User>>,
    pub challenged: Option<User>,
    pub play: Play,
}

impl Game {
    pub fn new(
        settings: Settings,
        is_quick_match: bool,
        seats: Vec<Option<User>>,
        at: i64,
    ) -> Self {
        Self {
            settings,
            is_quick_match,
            seats,
            challenged: None,
            play: Play { turn_started_at: at, ..Play::default() },
        }
    }

    pub fn seat_of(&self, user: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_deref() == Some(user))
    }

    pub fn is_waiting(&self) -> bool {
        self.seats.contains(&None)
    }

    pub fn is_fast(&self) -> bool {
        self.settings.move_ms <= 600_000
    }

    pub fn involves(&self, user: &str) -> bool {
        self.seat_of(user).is_some() || self.challenged.as_deref() == Some(user)
    }

    pub fn step(&self) -> Option<&'static str> {
        self.settings.is_swap2.then_some(match (self.play.stones.len(), &self.play.choices[..]) {
            (..3, _) => "place_three",
            (_, []) => "choose",
            (..5, ["place_two"]) => "place_two",
            (_, ["place_two"]) => "choose_again",
            _ => "done",
        })
    }

    pub fn next(&self) -> usize {
        match self.step() {
            Some("place_three" | "choose_again") => 0,
            Some("choose" | "place_two") => 1,
            _ => self.play.stones.len() % self.settings.players,
        }
    }

    fn is_first_turn(&self) -> bool {
        self.seats[self.next()]
            .as_ref()
            .is_some_and(|user| !self.play.past_first_turn.contains(user))
    }

    pub fn deadline(&self) -> Option<i64> {
        let Settings { first_move_ms, move_ms, .. } = self.settings;
        let limit = match () {
            () if self.play.end.is_some() => None,
            () if self.is_waiting() && self.challenged.is_some() => Some(86_400_000),
            () if self.is_waiting() => self.is_quick_match.then_some(60_000),
            () if self.is_first_turn() => Some(first_move_ms.min(move_ms)),
            () => Some(move_ms),
        };
        Some((self.play.turn_started_at + limit?).max(self.play.grace_ends_at))
    }

    pub fn give_back(&mut self, time: i64, at: i64) {
        self.play.turn_started_at += time;
        self.play.grace_ends_at = at + 5000;
        self.play.version += 1;
    }

    /// Who has this quick match counted against them.
    pub fn aborter(&self) -> Option<&User> {
        let is_early = self.play.past_first_turn.len() < self.settings.players;
        match self.play.end? {
            ("aborted", _, Some(seat)) if self.is_quick_match && !self.is_waiting() && is_early => {
                self.seats[seat].as_ref()
            }
            _ => None,
        }
    }

    pub fn miss_deadline(&mut self) {
        let late = self.next();
        let is_winnable = self
            .stretches()
            .any(|owners| BTreeSet::from_iter(owners.into_iter().flatten()).len() < 2);
        self.finish(match () {
            () if self.is_waiting() => ("aborted", None, None),
            () if self.is_first_turn() => ("aborted", None, Some(late)),
            () if !is_winnable => ("timeout", None, Some(late)),
            () if self.settings.players > 2 => ("aborted", None, Some(late)),
            () => ("timeout", Some(1 - late), Some(late)),
        });
        self.play.version += 1;
    }

    pub fn join(&mut self, user: &str, seat: Option<usize>, at: i64) -> Outcome {
        if self.challenged.as_ref().is_some_and(|challenged| challenged != user) {
            return Err("invalid_invite");
        }
        if self.seat_of(user).is_some() {
            return Ok(());
        }
        let lowest = self.seats.iter().position(Option::is_none).ok_or("game_full")?;
        self.play.end.map_or(Ok(()), |_| Err("game_over"))?;
        assert!(self.seats[seat.unwrap_or(lowest)].replace(user.into()).is_none());
        self.play.version += 1;
        if !self.is_waiting() {
            self.play.turn_started_at = at;
        }
        Ok(())
    }

    pub fn act(&mut self, user: &str, action: Action, at: i64) -> Outcome {
        let is_declining = self.involves(user) && matches!(action, Action::Abort);
        let seat = self.seat_of(user).or(is_declining.then_some(1)).ok_or("unauthorized")?;
        let is_over = self.play.end.is_some();
        match action {
            Action::Offer("rematch", accept) if !self.is_waiting() => {
                if !is_over {
                    return Err("game_in_play");
                }
                if !self.play.has_rematch {
                    self.play.has_rematch = self.offer("rematch", user, accept);
                }
                return Ok(());
            }
            _ if is_over => return Err("game_over"),
            Action::Abort if self.play.moved.len() == self.settings.players => {
                return Err("game_in_play");
            }
            Action::Abort => self.finish(("aborted", None, Some(seat))),
            _ if self.is_waiting() => return Err("waiting_for_players"),
            // Everyone here follows their stream.
            Action::Claim => return Err("cannot_claim"),
            Action::Resign if self.settings.players > 2 => {
                self.finish(("aborted", None, Some(seat)))
            }
            Action::Resign => self.finish(("resignation", Some(1 - seat), Some(seat))),
            Action::Offer("undo", true) => return self.undo(user, at),
            Action::Offer(what, accept) => {
                if self.offer(what, user, accept) {
                    self.finish(("agreement", None, None));
                }
                return Ok(());
            }
            Action::Move(row, col) => self.place(user, (row, col), at)?,
            Action::Choose(choice) => self.choose(user, choice, at)?,
        }
        self.play.version += 1;
        Ok(())
    }

    /// What becomes of this game when the user starts another fast quick match.
    pub fn withdraw(&mut self, user: &str) -> bool {
        if !self.is_fast() {
            return false;
        } else if self.end_wait_of(user) {
            return true;
        }
        self.play.offers.contains(&("rematch", user.into())) && !self.offer("rematch", user, false)
    }

    /// Says whether the user was waiting in it for a quick match.
    pub fn end_wait_of(&mut self, user: &str) -> bool {
        let waits = self.is_quick_match && self.is_waiting() && self.play.end.is_none();
        if !waits || self.seat_of(user).is_none() {
            return false;
        }
        self.finish(("aborted", None, None));
        self.play.version += 1;
        true
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let offerers = self.play.offers.iter_mut().map(|(_, user)| user);
        for user in self.seats.iter_mut().flatten().chain(&mut self.challenged).chain(offerers) {
            if user == old {
                *user = new.into();
            }
        }
        for users in [&mut self.play.moved, &mut self.play.past_first_turn] {
            if users.remove(old) {
                users.insert(new.into());
            }
        }
        self.play.version += 1;
    }

    pub fn delete(&mut self, user: &str) {
        if self.act(user, Action::Abort, 0) == Err("game_in_play") {
            self.act(user, Action::Resign, 0).unwrap();
        }
        self.offer("rematch", user, false);
        self.rename(user, &format!("{DELETED}{user}"));
    }

    fn place(&mut self, user: &str, point: (i64, i64), at: i64) -> Outcome {
        let seat = self.next();
        match () {
            () if self.step().is_some_and(|step| step.starts_with("choose")) => {
                return Err("wrong_step");
            }
            () if self.seat_of(user) != Some(seat) => return Err("not_your_turn"),
            () if self.play.stones.contains(&point) => return Err("cell_occupied"),
            () => self.play.stones.push(point),
        }
        self.play.position = self.play.version + 1;
        self.play.moved.insert(user.into());
        self.play.offers.retain(|(what, by)| *what == "draw" && by == user);
        if self.next() != seat {
            self.end_turn(user, at);
        }
        if self.stretches().any(|owners| owners.iter().all(|&owner| owner == Some(seat))) {
            self.finish(("line", Some(seat), None));
        } else if self.play.stones.len() as i64 == self.settings.size.pow(2) {
            self.finish(("full_board", None, None));
        }
        Ok(())
    }

    fn choose(&mut self, user: &str, choice: &'static str, at: i64) -> Outcome {
        let seat = self.next();
        if !matches!(
            (self.step(), choice),
            (Some("choose"), _) | (Some("choose_again"), "black" | "white")
        ) {
            return Err("wrong_step");
        }
        if self.seat_of(user) != Some(seat) {
            return Err("not_your_turn");
        }
        self.play.choices.push(choice);
        self.play.moved.insert(user.into());
        self.end_turn(user, at);
        if choice == ["white", "black"][seat] {
            self.play.is_swapped = true;
            self.seats.reverse();
        }
        Ok(())
    }

    fn undo(&mut self, user: &str, at: i64) -> Outcome {
        let first = self.play.offers.iter().find(|(what, _)| *what == "undo");
        let asker = self.seat_of(first.map_or(user, |(_, by)| by));
        let fixed = match self.step() {
            None => 0,
            Some("done") => 1 + 2 * self.play.choices.len(),
            Some(_) => return Err("nothing_to_undo"),
        };
        let placed = self.play.stones.len();
        let kept = (fixed..placed)
            .rfind(|ply| Some(ply % self.settings.players) == asker)
            .ok_or("nothing_to_undo")?;
        if self.offer("undo", user, true) {
            self.play.stones.truncate(kept);
            self.play.offers.clear();
            self.play.version += placed - kept - 1;
            (self.play.position, self.play.turn_started_at) = (self.play.version, at);
        }
        Ok(())
    }

    /// Says whether all now agree.
    fn offer(&mut self, what: &'static str, user: &str, accept: bool) -> bool {
        let before = self.play.offers.clone();
        if accept && !before.contains(&(what, user.into())) {
            self.play.offers.push((what, user.into()));
        }
        let is_agreed = self.offering(what).len() == self.settings.players;
        self.play.version += usize::from(if accept {
            self.play.offers != before
        } else {
            !self.offering(what).is_empty()
        });
        if is_agreed || !accept {
            self.play.offers.retain(|offer| offer.0 != what);
        }
        is_agreed
    }

    fn offering(&self, what: &str) -> BTreeSet<usize> {
        let offers = self.play.offers.iter().filter(|offer| offer.0 == what);
        offers.map(|(_, user)| self.seat_of(user).unwrap() + 1).collect()
    }

    fn end_turn(&mut self, user: &str, at: i64) {
        self.play.past_first_turn.insert(user.into());
        self.play.turn_started_at = at;
    }

    fn finish(&mut self, end: (&'static str, Option<usize>, Option<usize>)) {
        self.play.end = Some(end);
        self.play.offers.clear();
    }

    pub fn rematch(&self, at: i64) -> Self {
        let mut seats = self.seats.clone();
        if !self.play.is_swapped {
            seats.rotate_right(1);
        }
        Self::new(self.settings, false, seats, at)
    }

    /// The owners of the cells of every stretch of k.
    fn stretches(&self) -> impl Iterator<Item = Vec<Option<usize>>> {
        let Settings { size, k, players, .. } = self.settings;
        let starts = (0..size * size).flat_map(move |cell| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].map(|step| (cell / size, cell % size, step))
        });
        starts.filter_map(move |(row, col, (down, right))| {
            let owner = |index| {
                let point = (row + index * down, col + index * right);
                let ply = self.play.stones.iter().position(|&stone| stone == point);
                (point.0 < size && (0..size).contains(&point.1))
                    .then_some(ply.map(|ply| ply % players))
            };
            (0..k).map(owner).collect()
        })
    }

    /// The fields that the server must show.
    pub fn fields(&self) -> Value {
        let number = |player: Option<usize>| player.map(|player| player + 1);
        let shown = |user: &Option<User>| user.clone().filter(|user| !user.starts_with(DELETED));
        let players = self.seats.iter().zip(1..).filter(|(user, _)| user.is_some());
        let Play { end, version, position, is_swapped, .. } = self.play;
        json!({
            "version": version,
            "position": position,
            "move_count": self.play.stones.len(),
            "players": Vec::from_iter(players.map(|(user, player)| json!({"player": player, "user": shown(user), "name": null}))),
            "challenge": shown(&self.challenged),
            "next": number(end.is_none().then(|| self.next())),
            "end": end.map(|end| end.0),
            "winner": number(end.and_then(|end| end.1)),
            "ended_by": number(end.and_then(|end| end.2)),
            "offers": {"draw": self.offering("draw"), "undo": self.offering("undo"), "rematch": self.offering("rematch")},
            "opening/step": self.step(),
            "opening/swapped": self.step().and(Some(is_swapped)),
        })
    }
}
