//! Every opening, against a model that reads each rule as a line of words.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::{Value, json};

use crate::harness::{Server, Store, User, on_stores, seated};

on_stores!([memory, sqlite, postgres]: each_opening_goes_as_its_rule_says);

/// Each step is its actor's colour and what they do. `<` and `>` bound a stone's distance from the centre.
pub const RULES: [(&str, &str); 7] = [
    ("swap", "B>0 B>0 B>0 Wchoose"),
    ("pro", "B<0 W>0 B>3"),
    ("long_pro", "B<0 W>0 B>4"),
    ("rif", "B<0 B<1 B<2 Wchoose W>0 Boffer2 Wpick"),
    ("yamaguchi", "B<0 B<1 B<2 Bdeclare12 Wchoose W>0 Boffer Wpick"),
    ("soosyrv8", "B<0 B<1 B<2 Wchoose W>0 Wdeclare8 Bchoose Boffer Wpick"),
    ("taraguchi10", "B<0 Wchoose W<1 Bchoose B<2 Wchoose W<3 Bchoose10 B<4 Wchoose"),
];

type Point = [i64; 2];

struct Model {
    /// Last first.
    steps: Vec<&'static str>,
    stones: Vec<Point>,
    is_swapped: bool,
    count: usize,
    offers: Vec<Point>,
}

/// A request, and one for the same step that is refused with a code.
struct Step {
    shows: Value,
    legal: Vec<Point>,
    route: &'static str,
    right: Value,
    wrong: Option<(Value, u16, &'static str)>,
}

impl Model {
    fn free(&self) -> Vec<Point> {
        (0..225)
            .map(|cell| [cell / 15, cell % 15])
            .filter(|point| !self.stones.contains(point))
            .collect()
    }

    /// The same for two points exactly when they are symmetrical: the least picture of all five stones.
    fn picture(&self, offer: Point) -> Vec<(Point, usize)> {
        let turns: [fn(Point) -> Point; 4] =
            [|[r, c]| [r, c], |[r, c]| [c, -r], |[r, c]| [-r, -c], |[r, c]| [-c, r]];
        let pictures = turns.iter().flat_map(|turn| {
            [1, -1].map(|mirror| {
                let marks = self.stones.iter().zip([0, 1, 0, 1]).chain([(&offer, 2)]);
                let mut marks = Vec::from_iter(
                    marks.map(|(&[row, col], mark)| (turn([row, mirror * col]), mark)),
                );
                marks.sort_unstable();
                let [top, left] = marks[0].0;
                Vec::from_iter(
                    marks.into_iter().map(|([row, col], mark)| ([row - top, col - left], mark)),
                )
            })
        });
        pictures.min().unwrap()
    }

    fn take(&mut self, actor: &str, task: &str, random: &mut StdRng) -> Step {
        let name = task.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let number: Option<usize> = task[name.len()..].parse().ok();
        let (shows, right, wrong) = match name {
            "choose" => {
                let choices = &["black", "white", "offer_ten"][..2 + usize::from(number.is_some())];
                let choice = *choices.choose(random).unwrap();
                match choice {
                    "offer_ten" => self.steps = vec!["Wpick", "Boffer10"],
                    colour => self.is_swapped ^= !colour.to_uppercase().starts_with(actor),
                }
                let wrong = (json!({"choice": "place_two"}), 409, "wrong_step");
                (
                    json!({"opening/step": name, "opening/choices": choices}),
                    json!({"choice": choice}),
                    wrong,
                )
            }
            "declare" => {
                self.count = random.random_range(1..=number.unwrap());
                let wrong = (json!({"count": number.unwrap() + 1}), 422, "invalid_request");
                (
                    json!({"opening/step": name, "opening/max_count": number}),
                    json!({"count": self.count}),
                    wrong,
                )
            }
            "offer" => {
                let (count, mut points) = (number.unwrap_or(self.count), self.free());
                points.shuffle(random);
                points.sort_by_cached_key(|&point| self.picture(point));
                let twins =
                    points.windows(2).find(|pair| self.picture(pair[0]) == self.picture(pair[1]));
                let unfit = twins.map_or(vec![self.stones[0]], <[_]>::to_vec);
                points.dedup_by_key(|point| self.picture(*point));
                self.offers = points.sample(random, count).copied().collect();
                let wrong =
                    Vec::from_iter(unfit.iter().chain(&self.offers).take(count.max(unfit.len())));
                let wrong = (json!({"points": wrong}), 422, "invalid_offer");
                (
                    json!({"opening/step": name, "opening/count": count}),
                    json!({"points": self.offers}),
                    wrong,
                )
            }
            _ => return self.place(name, number, random),
        };
        Step { shows, legal: Vec::new(), route: "choose", right, wrong: Some(wrong) }
    }

    fn place(&mut self, name: &str, number: Option<usize>, random: &mut StdRng) -> Step {
        let distance = |[row, col]: Point| Some(row.abs_diff(7).max(col.abs_diff(7)) as usize);
        let (legal, outside): (Vec<_>, Vec<_>) =
            self.free().into_iter().partition(|&point| match name {
                "<" => distance(point) <= number,
                ">" => distance(point) >= number,
                _ => self.offers.contains(&point),
            });
        let shows = match name {
            "<" => json!({"opening/step": "place", "opening/zone": {"min": 0, "max": number}}),
            ">" => json!({"opening/step": "place", "opening/zone": {"min": number, "max": null}}),
            _ => json!({"opening/step": "pick", "opening/offers": self.offers}),
        };
        let point = *legal.choose(random).unwrap();
        self.stones.push(point);
        let body = |[row, col]: Point| json!({"row": row, "col": col});
        let wrong = outside.choose(random).map(|&point| (body(point), 422, "outside_zone"));
        Step { shows, legal, route: "move", right: body(point), wrong }
    }
}

fn each_opening_goes_as_its_rule_says(store: &Store) {
    let (mut server, mut random) = (store.serve(), StdRng::seed_from_u64(24));
    let mut games = Vec::from_iter(RULES.repeat(12).into_iter().map(|(rule, steps)| {
        let settings = json!({"rules": {"preset": "renju", "passes": true}, "opening": rule});
        let (stones, is_swapped, count, offers) = Default::default();
        (
            rule,
            seated::<2>(&server, settings),
            Model { steps: steps.rsplit(' ').collect(), stones, is_swapped, count, offers },
        )
    }));
    while games.iter().any(|(.., model)| !model.steps.is_empty()) {
        for (rule, (game, users), model) in &mut games {
            let Some((colour, task)) = model.steps.pop().map(|step| step.split_at(1)) else {
                continue;
            };
            let seat = usize::from((colour == "W") != model.is_swapped);
            let [actor, other] = [seat, 1 - seat].map(|seat| users[seat].on(&server));
            let shown = actor
                .get(game)
                .has(json!({"opening/rule": rule, "opening/swapped": model.is_swapped}));
            let next = if colour == "B" { 1 } else { 2 };
            let Step { shows, legal, route, right, wrong } = model.take(colour, task, &mut random);
            shown.has(shows).has(json!({"next": next, "seat/player": next}));
            server.get(&format!("{game}/legal-moves")).has(json!({"moves": legal}));

            other.act(game, route, right.clone()).refused(409, "not_your_turn");
            actor.act(game, "pass", json!({})).refused(409, "wrong_step");
            let (other_route, body) = match route {
                "move" => ("choose", json!({"choice": "black"})),
                _ => ("move", json!({"row": 0, "col": 0})),
            };
            actor.act(game, other_route, body).refused(409, "wrong_step");
            if let Some((body, status, code)) = wrong {
                actor.act(game, route, body).refused(status, code);
            }
            let actor = actor.header("idempotency-key", &format!("{task}{}", model.steps.len()));
            let version =
                actor.act(game, route, right.clone()).has(json!({})).json["version"].take();
            actor
                .act(game, route, right)
                .has(json!({"version": version, "move_count": model.stones.len()}));
        }
        if !matches!(store, Store::Memory) {
            drop(server);
            server = store.serve();
        }
    }
    for (_, (game, users), model) in &games {
        let white = users[usize::from(!model.is_swapped)].on(&server);
        let done = json!({"opening/step": "done", "next": 2, "fixed_stones": model.stones.len(), "seat/player": 2});
        let board = white.get(game).has(done).json["board"].take();
        for (ply, [row, col]) in model.stones.iter().enumerate() {
            assert_eq!(board[*row as usize][*col as usize], ply % 2 + 1);
        }
        white.act(game, "pass", json!({})).has(json!({"next": 1}));
    }
}

#[test]
fn a_refused_step_says_what_is_allowed() {
    let server = Server::start();
    let (game, [opener, other]) =
        seated(&server, json!({"rules": "renju", "opening": "yamaguchi"}));
    opener.act(&game, "move", json!({"row": 0, "col": 0})).saying("at the centre");
    opener.play(&game, 7, 7);
    opener.act(&game, "move", json!({"row": 0, "col": 0})).saying("within 1");
    opener.play(&game, 6, 7);
    opener.play(&game, 8, 7);
    opener.act(&game, "choose", json!({"choice": "black"})).saying("from 1 to 12");
    opener
        .act(&game, "choose", json!({"choice": "black", "count": 2}))
        .refused(422, "invalid_request");
    opener.act(&game, "choose", json!({"count": 2}));
    other.act(&game, "choose", json!({"choice": "white"})).has(json!({"opening/count": 2}));
    other.play(&game, 9, 7);
    let offer = |points| opener.act(&game, "choose", json!({"points": points}));
    offer(json!([[7, 8]])).saying("must be 2");
    offer(json!([[7, 8], [8, 6]])).saying("[7, 8] and [8, 6] are symmetrical");
    offer(json!([[7, 8], [i64::MIN, i64::MAX]])).saying("not a free point");
}

#[test]
fn an_opening_needs_a_board_that_suits_it() {
    let server = Server::start();
    for (rules, opening, need) in [
        (json!("gomoku"), "rif", "Renju"),
        (json!({"preset": "renju", "size": 14}), "soosyrv8", "odd"),
        (json!({"size": 7, "k": 5}), "pro", "9 or more"),
        (json!({"unbounded": true, "k": 5}), "long_pro", "odd"),
    ] {
        let body = json!({"access": "seats", "rules": rules, "opening": opening});
        server.post("/games", body).refused(422, "unsupported").saying(need);
    }
}

#[test]
fn quick_match_and_a_rematch_keep_the_opening() {
    let server = Server::start();
    let users = [(); 2].map(|()| User::guest(&server));
    let wish = json!({"rules": "renju", "opening": "Taraguchi-10"});
    let [_, game] = users.each_ref().map(|user| user.post("/match", wish.clone()).path());
    users[0].act(&game, "resign", json!({}));
    let [_, mut agreed] = users.each_ref().map(|user| user.act(&game, "rematch", json!({})).json);
    let rematch = server.get(&format!("/games/{}", agreed["rematch"].take().as_str().unwrap()));
    rematch.has(json!({"opening/rule": "taraguchi10", "opening/step": "place"}));
}
