//! Whole-board scans, each in time linear in the board's area.

use std::iter;

use crate::engine::{
    Board, Line, Player, Point,
    tracks::{Track, Tracks},
    win::Run,
};

impl Run {
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.line.length() as i64).map(move |count| self.line.from.step(self.axis, count))
    }

    /// Whether `point` is in the run, and leaves no piece of k or more when taken out.
    pub fn falls_apart_without(self, point: Point, k: u64) -> bool {
        let (before, length) = (self.line.from.distance(point), self.line.length());
        let is_inside = before < length && self.line.from.step(self.axis, before as i64) == point;
        is_inside && before < k && length - 1 - before < k
    }
}

/// Every whole run of k stones or more.
pub fn long_runs(board: &Board, k: u64) -> impl Iterator<Item = Run> {
    Tracks::new(board.size(), k).all().flat_map(move |track| {
        let mut end = 0;
        iter::from_fn(move || {
            while end < track.length {
                let (start, mark) = (end, board.at(track.point(end)));
                end += 1;
                while end < track.length && board.at(track.point(end)) == mark {
                    end += 1;
                }
                if let Some(player) = mark.filter(|_| (end - start) as u64 >= k) {
                    let line = Line { from: track.point(start), to: track.point(end - 1) };
                    return Some(Run { player, axis: track.axis, line });
                }
            }
            None
        })
    })
}

/// Whether every stretch of k cells holds the stones of two players or more.
pub fn is_dead(board: &Board, k: u64) -> bool {
    let tracks = Tracks::new(board.size(), k);
    tracks
        .all()
        .all(|track| stretches(board, track, tracks.k()).all(|stretch| stretch.players() > 1))
}

/// The stones, of those `wanted`, whose removal would bring a stretch back to life.
pub fn sole_spoilers(board: &Board, k: u64, wanted: impl Fn(Point) -> bool) -> Vec<Point> {
    let tracks = Tracks::new(board.size(), k);
    let mut is_spoiler = vec![false; board.size().area()];
    for track in tracks.all() {
        for stretch in stretches(board, track, tracks.k()).filter(|stretch| stretch.players() == 2)
        {
            let lone =
                iter::zip(stretch.stones, stretch.offset_sums).filter(|&(stones, _)| stones == 1);
            for index in
                lone.filter_map(|(_, offset)| board.size().index(track.point(offset.into())))
            {
                is_spoiler[index] = true;
            }
        }
    }
    let points = board.size().points().zip(is_spoiler);
    points.filter(|&(point, spoils)| spoils && wanted(point)).map(|(point, _)| point).collect()
}

/// What a stretch holds, by player.
#[derive(Clone, Copy, Default)]
struct StretchCounts {
    stones: [i16; Player::MAX as usize],
    /// With one stone, the sum of the offsets says where it is.
    offset_sums: [i32; Player::MAX as usize],
}

impl StretchCounts {
    fn players(&self) -> usize {
        self.stones.iter().filter(|&&stones| stones > 0).count()
    }
}

/// Each stretch of a track in turn, as a sliding window.
fn stretches(board: &Board, track: Track, k: i64) -> impl Iterator<Item = StretchCounts> {
    let mut contents = StretchCounts::default();
    (0..track.length).filter_map(move |end| {
        for (offset, change) in [(end, 1), (end - k, -1)] {
            if let Some(player) = board.at(track.point(offset)) {
                contents.stones[player.index()] += change;
                contents.offset_sums[player.index()] += offset as i32 * i32::from(change);
            }
        }
        (end + 1 >= k).then_some(contents)
    })
}
