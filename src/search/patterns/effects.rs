//! What a stone does to the shapes along one line. A search meets the same few lines again and again, so it is cached.

use super::{
    lines::Window,
    shapes::{REACH, ShapePair, ShapeTable},
};

/// A place is an offset from the stone, plus [`REACH`]. There is room for so many.
pub const PLACES: usize = 16;
const INDEX_BITS: u32 = 11;

#[derive(Clone, Copy, Default)]
pub struct Effect {
    /// A bit for each place that is free, and whose shapes change.
    pub changed: u16,
    /// By place, the bits that differ between its old shapes and its new.
    pub flips: [ShapePair; PLACES],
}

pub struct Effects {
    shapes: ShapeTable,
    /// Each with the line that it is for. No line is 0, since it holds the stone.
    cache: Box<[(u64, Effect); 1 << INDEX_BITS]>,
}

impl Effects {
    pub fn new(shapes: ShapeTable) -> Self {
        Self { shapes, cache: Box::new([Default::default(); _]) }
    }

    /// The effect of the stone in the middle of the window.
    #[inline]
    pub fn of(&mut self, window: Window) -> &Effect {
        let line = window.seen_within(self.shapes.reach);
        let index = line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - INDEX_BITS);
        let entry = &mut self.cache[index as usize];
        if entry.0 != line {
            *entry = (line, work_out(&self.shapes, window));
        }
        &entry.1
    }
}

#[inline(never)]
fn work_out(shapes: &ShapeTable, window: Window) -> Effect {
    let mut effect = Effect::default();
    for offset in window.free(shapes.reach) {
        let [old, new] = [window.without_middle(), window].map(|it| shapes.pair(it.around(offset)));
        let place = (offset + REACH) as usize;
        effect.flips[place] = ShapePair(old.0 ^ new.0);
        effect.changed |= u16::from(old != new) << place;
    }
    effect
}
