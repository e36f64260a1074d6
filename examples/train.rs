//! Makes the weights of the search for Gomoku and its kin. `docs/reference/search.md` gives the schedule.
//!
//! A line of a file of games is `rules moves;judgements`, where a judgement is `row,col:score`.

use std::{env, error::Error, fs};

use inarow::{
    engine::{Game, Point, Preset, Rules},
    search::{
        Budget, Searcher,
        tools::{self, Judgement, PlayedGame},
    },
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str =
    "train play WEIGHTS SEED NODES GAMES > FILE, or train fit WEIGHTS STEPS FILE...";
const MIX: [&str; 9] = [
    "gomoku",
    "renju",
    "gomoku-standard",
    "renju",
    "gomoku20",
    "renju",
    "gomoku-standard",
    "gomoku20",
    "caro",
];

fn main() -> Fallible<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["play", weights, seed, nodes, games] => {
            play(&fs::read(weights)?, seed.parse()?, nodes.parse()?, games.parse()?)
        }
        ["fit", weights, steps, ref files @ ..] => {
            let text = files.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
            let games = text.lines().map(read_game).collect::<Fallible<Vec<_>>>()?;
            let (bytes, losses) = tools::fit(&games, steps.parse()?);
            println!("{losses:?}");
            Ok(fs::write(weights, bytes)?)
        }
        _ => Err(USAGE.into()),
    }
}

fn play(weights: &[u8], seed: u64, nodes: u64, games: usize) -> Fallible<()> {
    let (mut searcher, mut random) =
        (Searcher::new(seed, 8 << 20), Xoshiro256PlusPlus::seed_from_u64(seed));
    tools::load_weights(&mut searcher, weights);
    for name in MIX.into_iter().cycle().take(games) {
        // A lopsided opening teaches little.
        let opening = loop {
            let opening = tools::opening(rules(name)?, &mut random);
            let found = tools::solve(&mut searcher, &opening, Budget::nodes(500));
            if found.is_some_and(|(found, _)| (0.2..0.8).contains(&found.score.points())) {
                break opening;
            }
        };
        let PlayedGame { game, judgements } = tools::self_play(&mut searcher, opening, nodes);
        let moves = game.moves().iter().map(|stone| written(stone.point));
        let judgements = judgements.iter().map(|at| format!("{}:{}", written(at.best), at.score));
        println!(
            "{name} {};{}",
            Vec::from_iter(moves).join(" "),
            Vec::from_iter(judgements).join(" ")
        );
    }
    Ok(())
}

fn read_game(line: &str) -> Fallible<PlayedGame> {
    let (moves, judgements) = line.split_once(';').ok_or("a line has no judgements")?;
    let (name, moves) = moves.split_once(' ').ok_or("a line has no moves")?;
    let mut game = Game::new(rules(name)?);
    for point in moves.split_whitespace() {
        game.play(read_point(point)?)?;
    }
    let judgement = |text: &str| {
        let (best, score) = text.split_once(':').ok_or("a judgement has no score")?;
        Ok(Judgement { best: read_point(best)?, score: score.parse()? })
    };
    Ok(PlayedGame {
        game,
        judgements: judgements.split_whitespace().map(judgement).collect::<Fallible<_>>()?,
    })
}

fn rules(name: &str) -> Fallible<Rules> {
    Ok(match name {
        "gomoku" => Preset::Gomoku.rules(),
        "gomoku20" => Rules::bounded(20, 20, 5).build()?,
        "gomoku-standard" => Preset::GomokuStandard.rules(),
        "renju" => Preset::Renju.rules(),
        "caro" => Preset::Caro.rules(),
        _ => return Err(format!("no games are played under `{name}`").into()),
    })
}

fn written(point: Point) -> String {
    format!("{},{}", point.row, point.col)
}

fn read_point(text: &str) -> Fallible<Point> {
    let (row, col) = text.split_once(',').ok_or("a point has no comma")?;
    Ok(Point::new(row.parse()?, col.parse()?))
}
