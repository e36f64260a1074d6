//! Proof that a draw is not yet inevitable: one stretch of k cells that a player could still fill.
//!
//! Every track is in one of four states: unseen, live, buried or reopened. A track that was
//! found dead is buried under its newest stone, and only taking that stone back reopens it.
//! So no stretch is alive exactly when no track is live, unseen or reopened.

use foldhash::HashMap;

use super::live_track::LiveTrack;
use crate::engine::{
    Move, Player, Point,
    small_map::map_bytes,
    stones::Stones,
    tracks::{TrackId, Tracks},
};

#[derive(Clone, Debug)]
pub struct LiveStretch {
    tracks: Tracks,
    /// The stones on each track, oldest first.
    lists: HashMap<TrackId, Vec<Listed>>,
    /// How many of the game's stones the lists hold. They catch up only when another track is
    /// needed, which on a large board is seldom.
    listed: usize,
    first_unseen: TrackId,
    reopened: Vec<TrackId>,
    live: Option<LiveTrack>,
}

#[derive(Clone, Copy, Debug)]
struct Listed {
    row: u16,
    col: u16,
    player: Player,
    /// Whether the track is buried under it.
    buries: bool,
}

impl LiveStretch {
    pub fn new(tracks: Tracks) -> Self {
        let mut this = Self {
            tracks,
            lists: HashMap::default(),
            listed: 0,
            first_unseen: 0,
            reopened: Vec::new(),
            live: None,
        };
        this.hold_another(&[]);
        this
    }

    pub fn none_left(&self) -> bool {
        self.live.is_none()
    }

    pub fn place(&mut self, stones: &Stones, stone: Move) {
        if let Some(live) = &mut self.live
            && self.tracks.through(stone.point).contains(&Some(live.id))
            && !live.survives(stone, self.tracks.k())
        {
            // Queue it as reopened, so that the next scan finds it dead and buries it.
            self.reopened.push(live.id);
            self.hold_another(stones.moves());
        }
    }

    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        let through = self.tracks.through(stone.point);
        if self.listed > stones.count() {
            self.listed -= 1;
            for track in through.into_iter().flatten() {
                let newest = self.lists.get_mut(&track).and_then(Vec::pop);
                self.reopened.extend(newest.filter(|newest| newest.buries).and(Some(track)));
            }
        }
        match &mut self.live {
            Some(live) if through.contains(&Some(live.id)) => live.forget(stone),
            Some(_) => {}
            None => self.hold_another(stones.moves()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        // A stone is in four lists, each with room for four at first and then at least half full.
        let lists =
            map_bytes(&self.lists) + size_of::<Listed>() * (8 * self.listed + 4 * self.lists.len());
        let reopened = size_of::<TrackId>() * self.reopened.capacity();
        size_of::<Self>() + lists + reopened + self.live.as_ref().map_or(0, LiveTrack::heap_bytes)
    }

    /// Buries dead tracks until it meets a live one or runs out.
    #[cold]
    fn hold_another(&mut self, moves: &[Move]) {
        self.live = None;
        for &Move { point, player } in &moves[self.listed..] {
            let stone =
                Listed { row: point.row as u16, col: point.col as u16, player, buries: false };
            for track in self.tracks.through(point).into_iter().flatten() {
                self.lists.entry(track).or_default().push(stone);
            }
        }
        self.listed = moves.len();
        while let Some(id) = self.reopened.pop().or_else(|| self.next_unseen()) {
            let track = self.tracks.get(id);
            let list = self.lists.get_mut(&id).map(Vec::as_mut_slice).unwrap_or_default();
            let mark = |stone: &Listed| {
                (track.offset(Point::new(stone.row.into(), stone.col.into())), stone.player)
            };
            self.live =
                LiveTrack::if_alive(id, track, list.iter().map(mark).collect(), self.tracks.k());
            match list.last_mut() {
                Some(newest) if self.live.is_none() => newest.buries = true,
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
