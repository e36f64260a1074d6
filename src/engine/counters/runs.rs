//! Runs of any length. Each end of a run knows the other, so a move joins two runs in O(1).

use crate::engine::{
    Line, Move,
    geometry::Axis,
    stones::{Ply, Stones},
};

/// For each stone and axis, the ends of its run.
///
/// A span is current for the newest stone and for the two ends of every run. Inside a run it is
/// stale, but nothing reads it there, and undoing the later moves makes it current again.
#[derive(Clone, Debug, Default)]
pub struct Runs(Vec<[Span; 4]>);

#[derive(Clone, Copy, Debug)]
struct Span {
    first: Ply,
    last: Ply,
}

impl Span {
    fn line(self, stones: &Stones) -> Line {
        Line { from: stones.get(self.first).point, to: stones.get(self.last).point }
    }
}

impl Runs {
    /// Joins a new stone to the runs beside it, and gives the longest result.
    pub fn place(&mut self, stones: &Stones, stone: Move) -> u64 {
        let ply = self.0.len() as Ply;
        let mut spans = [Span { first: ply, last: ply }; 4];
        let mut longest = 1;
        for (axis, span) in Axis::ALL.into_iter().zip(&mut spans) {
            let [before, after] = [-1, 1].map(|way| own_neighbour(stones, stone, axis, way));
            if let Some(before) = before {
                span.first = self.span(before, axis).first;
            }
            if let Some(after) = after {
                span.last = self.span(after, axis).last;
                self.span(span.last, axis).first = span.first;
            }
            if before.is_some() {
                self.span(span.first, axis).last = span.last;
            }
            longest = longest.max(span.line(stones).length());
        }
        self.0.push(spans);
        longest
    }

    /// Splits the runs through the newest stone. Its neighbours still know their far ends.
    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        let Some(spans) = self.0.pop() else { return };
        let ply = self.0.len() as Ply;
        for (axis, span) in Axis::ALL.into_iter().zip(spans) {
            if span.first != ply
                && let Some(before) = stones.ply_at(stone.point.step(axis, -1))
            {
                self.span(span.first, axis).last = before;
            }
            if span.last != ply
                && let Some(after) = stones.ply_at(stone.point.step(axis, 1))
            {
                self.span(span.last, axis).first = after;
            }
        }
    }

    pub fn newest(&self, stones: &Stones) -> [Option<Line>; 4] {
        self.0.last().map_or([None; 4], |spans| spans.map(|span| Some(span.line(stones))))
    }

    fn span(&mut self, ply: Ply, axis: Axis) -> &mut Span {
        &mut self.0[ply as usize][axis as usize]
    }
}

#[inline]
fn own_neighbour(stones: &Stones, stone: Move, axis: Axis, way: i64) -> Option<Ply> {
    stones.ply_at(stone.point.step(axis, way)).filter(|&ply| stones.get(ply).player == stone.player)
}
