//! Writes a part of the Connect Four opening book into the folder `src/search/gravity/book`.
//!
//! `scores` takes over an hour, and 8 GiB of memory. `wins` reads the scores that it was built with,
//! and takes a minute.

use std::{env, error::Error, fs};

use inarow::search::tools;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/gravity/book");

fn main() -> Result<(), Box<dyn Error>> {
    let progress = |done: usize, all| {
        if done.is_multiple_of(100) {
            eprintln!("{done} of {all}");
        }
    };
    let (name, bytes) = match env::args().nth(1).as_deref() {
        // Openings share most of their work, if the table can hold it.
        Some("scores") => ("scores.bin", tools::book_scores(&mut vec![0; 1 << 30], progress)),
        Some("wins") => ("wins.txt", tools::book_wins().into_bytes()),
        _ => return Err("name the part to write: `scores` or `wins`".into()),
    };
    Ok(fs::write(format!("{FOLDER}/{name}"), bytes)?)
}
