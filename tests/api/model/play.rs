//! How the model's users begin games, play them and list them.

use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{Game, Known, Settings, World, assert_shows, body, game::Action, time};
use crate::harness::{Reply, User};

impl World<'_> {
    pub fn recent_game(&mut self) -> usize {
        self.random.random_range(self.games.len().saturating_sub(4)..self.games.len())
    }

    pub fn host(&mut self, user: &User, settings: Settings) -> Option<()> {
        let mut body = body(settings);
        body["access"] = "seats".into();
        self.add(
            user,
            settings,
            user.post("/games", body).has(json!({"seat": {"player": 1, "token": null}})),
        );
        Some(())
    }

    pub fn add(&mut self, user: &User, settings: Settings, reply: Reply) {
        assert!(self.games.iter().all(|known| known.path != reply.path()));
        let mut seats = vec![None; settings.players];
        seats[seat(&reply)] = Some(user.user.clone());
        let (path, invite) = (reply.path(), reply.json["invite"].clone());
        let mut game = Game::new(settings, reply.json["source"] == "match", seats, time(&reply));
        game.challenged = reply.json["challenge"].as_str().map(String::from);
        self.games.push(Known { path, invite, game });
        self.compare(self.games.len() - 1, Ok(()), reply);
    }

    pub fn ask_for_a_match(&mut self, user: &User, settings: Settings) -> Option<()> {
        // An abort counts once its game has been ended, which a read makes sure of.
        self.in_time(user.get("/me/games?status=playing&limit=100"))?;
        let reply = self.in_time(user.post("/match", body(settings)))?;
        let find = |fits: &dyn Fn(&Game) -> bool| {
            let is_queued = |game: &Game| {
                game.is_quick_match && game.settings == settings && game.play.end.is_none()
            };
            self.games.iter().position(|known| is_queued(&known.game) && fits(&known.game))
        };
        let own = find(&|game| {
            game.seat_of(&user.user).is_some() && !game.play.moved.contains(&user.user)
        });
        let aborts = self.games.iter().filter(|known| known.game.aborter() == Some(&user.user));
        if own.is_none() && aborts.count() >= 5 {
            reply.refused(429, "rate_limited");
            return Some(());
        }
        let is_welcome = |game: &Game| {
            game.seats.iter().flatten().all(|other| !self.are_at_odds(&user.user, other))
        };
        let waiting = find(&|game| game.is_waiting() && is_welcome(game));
        if own.is_none() && waiting != find(&Game::is_waiting) {
            self.seen.insert("passed over".into());
        }
        match own.or(waiting) {
            Some(index) => {
                self.seen.insert(if own.is_some() { "matched again" } else { "matched" }.into());
                let outcome =
                    self.games[index].game.join(&user.user, Some(seat(&reply)), time(&reply));
                assert_eq!(self.games[index].game.seat_of(&user.user), Some(seat(&reply)));
                let game = self.games[index].game.clone();
                if own.is_none() && game.is_fast() && !game.is_waiting() {
                    for other in &mut self.games {
                        if game
                            .seats
                            .iter()
                            .flatten()
                            .filter(|user| other.game.withdraw(user))
                            .count()
                            > 0
                        {
                            self.seen.insert("withdrawn".into());
                        }
                    }
                }
                self.compare(index, outcome, reply);
            }
            None => self.add(user, settings, reply),
        }
        Some(())
    }

    pub fn join(&mut self, user: &User) -> Option<()> {
        let index = self.recent_game();
        let Known { path, invite, game } = &self.games[index];
        let is_challenge = game.challenged.is_some();
        if invite.is_string() || is_challenge {
            let reply = self.in_time(user.act(path, "join", json!({"invite": invite})))?;
            let outcome = self.games[index].game.join(&user.user, None, time(&reply));
            self.seen.insert(
                outcome.err().unwrap_or(if is_challenge { "accepted" } else { "joined" }).into(),
            );
            self.compare(index, outcome, reply);
        }
        Some(())
    }

    pub fn list(&mut self, user: &User) -> Option<()> {
        for (query, kinds) in
            [("", &[false, true][..]), ("&status=playing", &[false]), ("&status=over", &[true])]
        {
            let page = self.in_time(user.get(&format!("/me/games?limit=100{query}")))?.json;
            let is_listed = |known: &&Known| {
                known.game.seat_of(&user.user).is_some()
                    && kinds.contains(&known.game.play.end.is_some())
            };
            let expected = Vec::from_iter(self.games.iter().rev().filter(is_listed));
            let listed = page["games"].as_array().unwrap();
            assert_eq!(listed.len(), expected.len());
            listed.iter().zip(expected).for_each(|(shown, known)| assert_shows(shown, known));
        }
        let open = self.games.iter().rev().filter(|known| self.awaits(user, &known.game));
        assert_eq!(user.games("status=challenged"), Vec::from_iter(open.map(|known| &*known.path)));
        let all = self.in_time(self.servers[0].admin().get("/admin/games?limit=10"))?.json;
        for (shown, known) in all["games"].as_array()?.iter().zip(self.games.iter().rev()) {
            assert_shows(shown, known);
        }
        Some(())
    }

    pub fn act(&mut self, anyone: User) -> Option<()> {
        let index = self.recent_game();
        let (game, random) = (&self.games[index].game, &mut self.random);
        let (size, accept) = (game.settings.size, random.random_bool(0.85));
        let action = match random.random_range(0..40) {
            20.. if game.challenged.is_some() && game.is_waiting() => Action::Abort,
            10.. if game.play.end.is_some() => Action::Offer("rematch", accept),
            0 => Action::Abort,
            1 => Action::Resign,
            2 => Action::Offer("rematch", accept),
            3 => Action::Claim,
            4..7 => Action::Offer("draw", accept),
            7..13 => Action::Offer("undo", accept),
            roll if roll == 13
                || (roll < 35 && game.step().is_some_and(|step| step.starts_with("choose"))) =>
            {
                Action::Choose(["black", "white", "place_two"].choose(random)?)
            }
            _ => Action::Move(random.random_range(0..size), random.random_range(0..size)),
        };
        let is_turn =
            matches!(action, Action::Move(..) | Action::Choose(_)) && random.random_bool(0.9);
        let holder = if is_turn { &game.seats[game.next()] } else { game.seats.choose(random)? };
        let holder = holder.as_ref().or(game.challenged.as_ref());
        let seated = self.users.iter().find(|user| Some(&user.user) == holder);
        let user = seated.filter(|_| random.random_bool(0.95)).cloned().unwrap_or(anyone);
        let (route, body) = match action {
            Action::Move(row, col) => ("move", json!({"row": row, "col": col})),
            Action::Choose(choice) => ("choose", json!({"choice": choice})),
            Action::Offer(what, accept) => (what, json!({"accept": accept})),
            Action::Resign => ("resign", json!({})),
            Action::Abort => ("abort", json!({})),
            Action::Claim => ("claim", json!({})),
        };
        let reply = self.in_time(user.act(&self.games[index].path, route, body))?;

        let game = &mut self.games[index].game;
        let before = game.clone();
        let outcome = game.act(&user.user, action, time(&reply));
        let is_undone =
            game.fields()["move_count"].as_u64() < before.fields()["move_count"].as_u64();
        let is_rematch = game.play.has_rematch && !before.play.has_rematch;
        let sights = [
            outcome.err(),
            game.play.end.map(|end| end.0),
            is_undone.then_some("undone"),
            game.play.is_swapped.then_some("swapped"),
            is_rematch.then_some("rematch"),
            (outcome.is_ok() && game.seat_of(&user.user).is_none()).then_some("declined"),
        ];
        self.seen.extend(sights.into_iter().flatten().map(String::from));
        if is_rematch {
            let path = format!("/games/{}", reply.json["rematch"].as_str().unwrap());
            let game = game.rematch(time(&reply));
            self.games.push(Known { path, invite: Value::Null, game });
        }
        self.compare(index, outcome, reply);
        Some(())
    }
}

fn seat(reply: &Reply) -> usize {
    reply.json["seat"]["player"].as_u64().unwrap() as usize - 1
}
