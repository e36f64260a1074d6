//! Runs of any length. A short run is counted. A long one has its length stored at both its ends,
//! so a move reads a bounded number of cells whatever k is.

use foldhash::HashMap;

use crate::engine::{Line, Move, Point, geometry::Axis, small_map::map_bytes, stones::Stones};

/// Most games end before any run is this long, and so store no lengths at all.
const LONG: u32 = 8;

/// A stone's place in the order of play, from 0.
type StoneIndex = u32;

#[derive(Clone, Debug, Default)]
pub struct Runs {
    /// The length of every long run, by each of its two ends.
    lengths: HashMap<(Point, Axis), u32>,
    /// For undo: each stone that made or joined a long run, and the runs then beside it.
    joins: Vec<(StoneIndex, [AdjacentRuns; 4])>,
}

/// How many of a player's stones lie unbroken on each side of a new one, along an axis.
#[derive(Clone, Copy, Debug)]
struct AdjacentRuns {
    before: u32,
    after: u32,
}

impl AdjacentRuns {
    fn length(self) -> u32 {
        self.before + 1 + self.after
    }

    /// The runs on the two sides and the run that the stone makes of them, each as the offset of
    /// its start and its length.
    fn runs(self) -> [(i64, u32); 3] {
        let start = -i64::from(self.before);
        [(start, self.before), (1, self.after), (start, self.length())]
    }
}

impl Runs {
    /// Joins the newest stone to the runs beside it, and gives the longest result.
    pub fn place(&mut self, stones: &Stones, stone: Move) -> u64 {
        let sides = self.measure(stones, stone);
        let longest = sides.into_iter().fold(1, |longest, beside| beside.length().max(longest));
        if longest >= LONG {
            for (axis, beside) in Axis::ALL.into_iter().zip(sides) {
                let [before, after, whole] = beside.runs();
                self.renote(stone.point, axis, &[before, after], &[whole]);
            }
            self.joins.push((stones.count() as StoneIndex - 1, sides));
        }
        longest.into()
    }

    /// Splits the runs through a stone that has just left `stones`.
    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        let index = stones.count() as StoneIndex;
        let Some((_, sides)) = self.joins.pop_if(|join| join.0 == index) else { return };
        for (axis, beside) in Axis::ALL.into_iter().zip(sides) {
            let [before, after, whole] = beside.runs();
            self.renote(stone.point, axis, &[whole], &[before, after]);
        }
    }

    pub fn through_newest(&self, stones: &Stones, newest: Move) -> [Option<Line>; 4] {
        let sides = match self.joins.last() {
            Some(&(index, sides)) if index as usize + 1 == stones.count() => sides,
            _ => self.measure(stones, newest),
        };
        Axis::ALL.map(|axis| {
            let AdjacentRuns { before, after } = sides[axis as usize];
            Some(Line::around(newest.point, axis, before, after))
        })
    }

    pub fn heap_bytes(&self) -> usize {
        map_bytes(&self.lengths)
            + size_of::<(StoneIndex, [AdjacentRuns; 4])>() * self.joins.capacity()
    }

    #[inline]
    fn measure(&self, stones: &Stones, Move { point, player }: Move) -> [AdjacentRuns; 4] {
        let is_own = |axis, offset: i64| stones.at(point.step(axis, offset)) == Some(player);
        // All eight are read before any is acted on, so that their cache misses overlap.
        let neighbours = Axis::ALL.map(|axis| [-1, 1].map(|way| is_own(axis, way)));
        let run = |axis, way, has_neighbour: bool| {
            if !has_neighbour {
                return 0;
            }
            match (1..LONG).find(|&count| !is_own(axis, way * i64::from(count + 1))) {
                Some(short) => short,
                // The point was empty, so its neighbour is an end of its run.
                None => self.lengths[&(point.step(axis, way), axis)],
            }
        };
        Axis::ALL.map(|axis| {
            let [before, after] = neighbours[axis as usize];
            AdjacentRuns { before: run(axis, -1, before), after: run(axis, 1, after) }
        })
    }

    /// Replaces the stored lengths of the `old` runs near `point` with those of the `new`.
    fn renote(&mut self, point: Point, axis: Axis, old: &[(i64, u32)], new: &[(i64, u32)]) {
        let ends = |&(start, length): &(i64, u32)| {
            let offsets = (length >= LONG).then_some([start, start + i64::from(length) - 1]);
            offsets.into_iter().flatten().map(move |at| ((point.step(axis, at), axis), length))
        };
        for (end, _) in old.iter().flat_map(ends) {
            self.lengths.remove(&end);
        }
        self.lengths.extend(new.iter().flat_map(ends));
    }
}
