//! On a small board, each player's stones on a track are the bits of one word.
//!
//! A stone's bit is its column on a row, and its row on any other track.

use crate::engine::{
    Line, Move, Point, Size,
    geometry::Axis,
    tracks::{TrackId, Tracks},
};

type Mask = u32;

const _: () = assert!(Size::SMALL_SIDE <= Mask::BITS as usize);

#[derive(Clone, Debug)]
pub struct Masks {
    tracks: Tracks,
    players: u8,
    /// By track, and then by player.
    masks: Box<[Mask]>,
    /// Every track before this one is dead. It is the number of tracks once all are.
    first_alive: TrackId,
}

impl Masks {
    pub fn new(tracks: Tracks, players: u8) -> Self {
        let masks = vec![0; tracks.count() as usize * usize::from(players)].into();
        Self { tracks, players, masks, first_alive: 0 }
    }

    /// Sets a stone's bits, and says whether it has k in a row on any of its tracks.
    #[inline]
    pub fn place(&mut self, stone: Move) -> bool {
        let (tracks, mut own) = (self.tracks.through(stone.point), [0; 4]);
        for axis in Axis::ALL {
            let Some(track) = tracks[axis as usize] else { continue };
            let mask = &mut self.masks[self.place_of(track, stone)];
            *mask |= 1 << bit(axis, stone.point);
            own[axis as usize] = *mask;
        }
        let may_kill = tracks.contains(&Some(self.first_alive));
        while may_kill && !self.all_dead() && !self.is_alive(self.first_alive) {
            self.first_alive += 1;
        }
        has_run(own, self.tracks.k())
    }

    pub fn take_back(&mut self, stone: Move) {
        for (axis, track) in Axis::ALL.into_iter().zip(self.tracks.through(stone.point)) {
            let Some(track) = track else { continue };
            self.masks[self.place_of(track, stone)] &= !(1 << bit(axis, stone.point));
            if track < self.first_alive && self.is_alive(track) {
                self.first_alive = track;
            }
        }
    }

    pub fn runs_through(&self, stone: Move) -> [Option<Line>; 4] {
        let tracks = self.tracks.through(stone.point);
        Axis::ALL.map(|axis| {
            let mask = self.masks[self.place_of(tracks[axis as usize]?, stone)];
            let (before, after) = beside(mask, bit(axis, stone.point));
            Some(Line::around(stone.point, axis, before, after))
        })
    }

    pub fn all_dead(&self) -> bool {
        self.first_alive as usize * usize::from(self.players) == self.masks.len()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.masks)
    }

    fn place_of(&self, track: TrackId, stone: Move) -> usize {
        track as usize * usize::from(self.players) + stone.player.index()
    }

    /// Whether some player has k cells side by side that nobody else has played on.
    fn is_alive(&self, id: TrackId) -> bool {
        let (track, players) = (self.tracks.get(id), usize::from(self.players));
        let masks = &self.masks[id as usize * players..][..players];
        let cells = Mask::MAX >> (Mask::BITS - track.length as u32) << bit(track.axis, track.start);
        let empty = masks.iter().fold(cells, |empty, mask| empty & !mask);
        masks.iter().any(|own| has_run([empty | own], self.tracks.k()))
    }
}

fn bit(axis: Axis, point: Point) -> u32 {
    (if axis == Axis::Row { point.col } else { point.row }) as u32
}

/// How many set bits lie unbroken below and above a set one.
fn beside(mask: Mask, bit: u32) -> (u32, u32) {
    ((mask << (Mask::BITS - 1 - bit)).leading_ones() - 1, (mask >> bit).trailing_ones() - 1)
}

/// Whether any of the masks has k set bits side by side.
#[inline]
fn has_run<const N: usize>(mut starts: [Mask; N], k: i64) -> bool {
    // Each set bit starts a run of `length`, which nearly doubles with each step.
    let (mut length, k) = (1, k.min(Mask::BITS.into()));
    while length < k {
        let step = length.min(k - length);
        starts = starts.map(|mask| mask & mask >> step);
        length += step;
    }
    starts != [0; N]
}
