//! Games of self-play as lines of text: `rules moves;judgements`, where a judgement is `row,col:score`.

use inarow::{
    engine::{Game, Point, Preset, Rules},
    search::{
        Budget, Searcher,
        tools::{self, Judgement, PlayedGame},
    },
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::Fallible;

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

/// Plays a game at so many nodes a move. The seed chooses its rules and its opening.
pub fn play(searcher: &mut Searcher, seed: u64, nodes: u64) -> Fallible<String> {
    let (name, mut random) =
        (MIX[seed as usize % MIX.len()], Xoshiro256PlusPlus::seed_from_u64(seed));
    // A lopsided opening teaches little.
    let opening = loop {
        let opening = tools::opening(rules(name)?, &mut random);
        let found = tools::solve(searcher, &opening, Budget::nodes(500));
        if found.is_some_and(|(found, _)| (0.2..0.8).contains(&found.score.points())) {
            break opening;
        }
    };
    let PlayedGame { game, judgements } = tools::self_play(searcher, opening, nodes);
    let moves = Vec::from_iter(game.moves().iter().map(|stone| written(stone.point)));
    let judgements = judgements.iter().map(|at| format!("{}:{}", written(at.best), at.score));
    Ok(format!("{name} {};{}\n", moves.join(" "), Vec::from_iter(judgements).join(" ")))
}

pub fn read(line: &str) -> Fallible<PlayedGame> {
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
