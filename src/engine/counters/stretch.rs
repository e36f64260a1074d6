//! Proof that a draw is not yet inevitable: one stretch of k cells that a player could still fill.
//!
//! Every track is in one of four states: unseen, held, buried or reopened. A track that was
//! found dead is buried under its newest stone, and only taking that stone back reopens it.
//! So no stretch is alive exactly when no track is held, unseen or reopened.

use std::iter;

use foldhash::HashMap;

use super::held::Held;
use crate::engine::{
    Move,
    stones::{Ply, Stones},
    table::map_bytes,
    tracks::{TrackId, Tracks},
};

#[derive(Clone, Debug)]
pub struct LiveStretch {
    tracks: Tracks,
    /// The newest stone on each track: the head of a list that `links` continues.
    newest: HashMap<TrackId, Ply>,
    /// One for each stone listed so far. Stones are listed only when another track is needed,
    /// which on a large board is seldom.
    links: Vec<Link>,
    first_unseen: TrackId,
    reopened: Vec<TrackId>,
    held: Option<Held>,
}

/// By axis, for one stone.
#[derive(Clone, Copy, Debug)]
struct Link {
    /// The stone that came before it on the same track.
    previous: [Option<Ply>; 4],
    /// Whether that track is buried under it.
    buries: [bool; 4],
}

impl LiveStretch {
    pub fn new(tracks: Tracks) -> Self {
        let mut this = Self {
            tracks,
            newest: HashMap::default(),
            links: Vec::new(),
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
        if let Some(held) = &mut self.held
            && self.tracks.through(stone.point).contains(&Some(held.id))
            && !held.survives(stone, self.tracks.k())
        {
            // It is looked at once more, and so buried.
            self.reopened.push(held.id);
            self.hold_another(stones.moves());
        }
    }

    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        let through = self.tracks.through(stone.point);
        if self.links.len() > stones.moves().len()
            && let Some(link) = self.links.pop()
        {
            for (axis, track) in through.into_iter().enumerate() {
                let Some(track) = track else { continue };
                match link.previous[axis] {
                    Some(previous) => self.newest.insert(track, previous),
                    None => self.newest.remove(&track),
                };
                self.reopened.extend(link.buries[axis].then_some(track));
            }
        }
        match &mut self.held {
            Some(held) if through.contains(&Some(held.id)) => held.forget(stone),
            Some(_) => {}
            None => self.hold_another(stones.moves()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = map_bytes(&self.newest) + size_of::<Link>() * self.links.capacity();
        let reopened = size_of::<TrackId>() * self.reopened.capacity();
        size_of::<Self>() + lists + reopened + self.held.as_ref().map_or(0, Held::heap_bytes)
    }

    /// Buries dead tracks until it meets a live one or runs out.
    #[cold]
    fn hold_another(&mut self, moves: &[Move]) {
        self.held = None;
        for stone in &moves[self.links.len()..] {
            let ply = self.links.len() as Ply;
            let previous =
                self.tracks.through(stone.point).map(|track| self.newest.insert(track?, ply));
            self.links.push(Link { previous, buries: [false; 4] });
        }
        while let Some(id) = self.reopened.pop().or_else(|| self.next_unseen()) {
            let (track, newest) = (self.tracks.get(id), self.newest.get(&id).copied());
            let axis = track.axis as usize;
            let marks = iter::successors(newest, |&ply| self.links[ply as usize].previous[axis])
                .map(|ply| moves[ply as usize])
                .map(|stone| (track.offset(stone.point), stone.player))
                .collect();
            self.held = Held::if_alive(id, track, marks, self.tracks.k());
            match newest {
                Some(ply) if self.held.is_none() => self.links[ply as usize].buries[axis] = true,
                _ => return,
            }
        }
    }

    fn next_unseen(&mut self) -> Option<TrackId> {
        let id = (self.first_unseen < self.tracks.count()).then_some(self.first_unseen)?;
        self.first_unseen += 1;
        Some(id)
    }
}
