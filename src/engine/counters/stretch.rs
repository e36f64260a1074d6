//! Proof that a draw is not yet inevitable: one stretch of k cells that a player could still fill.
//!
//! Every track is in one of four states: unseen, held, buried or reopened. A track that was
//! found dead is buried under its newest stone, and only taking that stone back reopens it.
//! So no stretch is alive exactly when no track is held, unseen or reopened.

use std::{iter, mem};

use super::held::Held;

use crate::engine::{
    Move, Size,
    stones::{Ply, Stones},
    table::Table,
    tracks::{Track, TrackId, Tracks},
};

#[derive(Clone, Debug)]
pub struct LiveStretch {
    tracks: Tracks,
    /// The newest stone on each track: the head of a list that `links` continues.
    newest: Table<Ply>,
    /// One for each stone and a spare at 0, since these lists count stones from 1 and end at 0.
    links: Vec<Link>,
    first_unseen: TrackId,
    reopened: Vec<TrackId>,
    held: Option<Held>,
}

/// By axis, for one stone.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// The stone that came before it on the same track.
    previous: [Ply; 4],
    /// Whether that track is buried under it.
    buries: [bool; 4],
}

impl LiveStretch {
    pub fn new(size: Size, tracks: Tracks) -> Self {
        let mut this = Self {
            tracks,
            newest: Table::new(size, tracks.count()),
            links: vec![Link::default()],
            first_unseen: 0,
            reopened: Vec::new(),
            held: None,
        };
        this.hold_another(&[]);
        this
    }

    pub fn none_left(&self) -> bool {
        self.held.is_none()
    }

    pub fn place(&mut self, stones: &Stones, stone: Move) {
        let number = self.links.len() as Ply;
        let through = self.tracks.through(stone.point);
        let mut link = Link::default();
        for (previous, track) in link.previous.iter_mut().zip(through) {
            if let Some(track) = track {
                *previous = mem::replace(self.newest.entry(track), number);
            }
        }
        self.links.push(link);

        if let Some(held) = &mut self.held
            && through[held.track.axis as usize] == Some(held.id)
            && !held.survives(stone, self.tracks.k())
        {
            let (id, track) = (held.id, held.track);
            self.bury(id, track);
            self.hold_another(stones.moves());
        }
    }

    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        let Some(link) = self.links.pop() else { return };
        let through = self.tracks.through(stone.point);
        for (axis, track) in through.into_iter().enumerate() {
            let Some(track) = track else { continue };
            *self.newest.entry(track) = link.previous[axis];
            if link.buries[axis] {
                self.reopened.push(track);
            }
        }
        match &mut self.held {
            Some(held) if through[held.track.axis as usize] == Some(held.id) => {
                held.forget(stone);
            }
            Some(_) => {}
            None => self.hold_another(stones.moves()),
        }
    }

    /// Buries dead tracks until it meets a live one or runs out.
    #[cold]
    fn hold_another(&mut self, moves: &[Move]) {
        self.held = None;
        while let Some(id) = self.reopened.pop().or_else(|| self.next_unseen()) {
            let track = self.tracks.get(id);
            let previous =
                |&number: &Ply| Some(self.links[number as usize].previous[track.axis as usize]);
            let marks = iter::successors(Some(self.newest.get(id)), previous)
                .map_while(|number| number.checked_sub(1))
                .map(|ply| moves[ply as usize])
                .map(|stone| (track.offset(stone.point), stone.player))
                .collect();
            self.held = Held::if_alive(id, track, marks, self.tracks.k());
            if self.held.is_some() {
                return;
            }
            self.bury(id, track);
        }
    }

    fn next_unseen(&mut self) -> Option<TrackId> {
        let id = (self.first_unseen < self.tracks.count()).then_some(self.first_unseen)?;
        self.first_unseen += 1;
        Some(id)
    }

    fn bury(&mut self, id: TrackId, track: Track) {
        self.links[self.newest.get(id) as usize].buries[track.axis as usize] = true;
    }
}
