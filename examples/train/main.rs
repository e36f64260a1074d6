//! Makes weights for the search of Gomoku and its kin, from nothing but its own games.
//!
//! `train FOLDER ROUNDS` keeps each round's games and weights in the folder. It can be stopped at any
//! time, and the same command goes on from there.

mod games;

use std::{
    env,
    error::Error,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use inarow::search::{
    Searcher,
    tools::{self, LoadedWeights},
};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Each fit is to the games of so many of the latest rounds, which take about 4 GiB of memory.
const FITTED_ROUNDS: u64 = 6;
const MAX_GAMES: u64 = 15_000;

struct Round<'a> {
    folder: &'a Path,
    /// From 1. Round 0 has only untrained weights.
    number: u64,
}

fn main() -> Fallible<()> {
    let [folder, rounds] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("give a folder, and how many rounds it should come to".into());
    };
    let folder = Path::new(folder);
    fs::create_dir_all(folder)?;
    fs::write(Round { folder, number: 0 }.weights_path(), tools::untrained_weights())?;
    for number in 1..=rounds.parse()? {
        let (round, started) = (Round { folder, number }, Instant::now());
        if !round.weights_path().exists() {
            round.play()?;
            let losses = round.fit()?;
            println!(
                "{}: {losses:?}, in {:.0?}",
                round.weights_path().display(),
                started.elapsed()
            );
        }
    }
    Ok(())
}

impl Round<'_> {
    /// Weak weights have little to teach, so the early rounds are short.
    fn game_count(&self) -> u64 {
        (100 * self.number * self.number).min(MAX_GAMES)
    }

    fn nodes_per_move(&self) -> u64 {
        (100 * self.number).min(2000)
    }

    fn weights_path(&self) -> PathBuf {
        self.folder.join(format!("weights-{}.bin", self.number))
    }

    fn weights_before(&self) -> io::Result<Vec<u8>> {
        fs::read(Round { number: self.number - 1, ..*self }.weights_path())
    }

    fn games_path(&self) -> PathBuf {
        self.folder.join(format!("games-{}.txt", self.number))
    }

    /// Plays the games that are still lacking, on every core.
    fn play(&self) -> Fallible<()> {
        let weights = LoadedWeights::read(&self.weights_before()?)?;
        let file = File::options().create(true).append(true).open(self.games_path())?;
        // A stop may have cut the last line short.
        let played = fs::read_to_string(self.games_path())?;
        file.set_len(played.rfind('\n').map_or(0, |end| end as u64 + 1))?;
        let (file, begun) = (Mutex::new(file), AtomicU64::new(played.matches('\n').count() as u64));
        let play_on = || -> Fallible<()> {
            let mut searcher = Searcher::new(self.number, 4 << 20);
            weights.give_to(&mut searcher);
            while let game = begun.fetch_add(1, Relaxed)
                && game < self.game_count()
            {
                let seed = self.number * MAX_GAMES + game;
                let line = games::play(&mut searcher, seed, self.nodes_per_move())?;
                file.lock().map_err(|_| "a game has failed")?.write_all(line.as_bytes())?;
            }
            Ok(())
        };
        let cores = thread::available_parallelism()?.get();
        thread::scope(|scope| {
            let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(play_on)));
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().map_err(|_| "a game has failed")?)
        })
    }

    fn fit(&self) -> Fallible<tools::Losses> {
        let mut games = Vec::new();
        for number in (1..=self.number).rev().take(FITTED_ROUNDS as usize) {
            let text = fs::read_to_string(Round { number, ..*self }.games_path())?;
            games.extend(Fallible::<Vec<_>>::from_iter(text.lines().map(games::read))?);
        }
        let (weights, losses) = tools::fit(&self.weights_before()?, &games)?;
        // The file marks the round as done, so it must appear whole.
        let unfinished = self.weights_path().with_extension("part");
        fs::write(&unfinished, weights)?;
        fs::rename(unfinished, self.weights_path())?;
        Ok(losses)
    }
}
