//! Where a game's passes fall among its stones.

/// The plies that were passes, in order. A game without any allocates nothing.
#[derive(Clone, Debug, Default)]
#[expect(clippy::box_collection, reason = "most games pay for one word, and not three")]
pub(super) struct Passes(Option<Box<Vec<usize>>>);

impl Passes {
    #[inline]
    pub fn plies(&self) -> &[usize] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn push(&mut self, ply: usize) {
        self.0.get_or_insert_default().push(ply);
    }

    pub fn pop(&mut self) {
        self.0.as_mut().map(|plies| plies.pop());
    }

    /// The index among the stones of the one placed at this ply, unless that was a pass.
    pub fn stone_at(&self, ply: usize) -> Option<usize> {
        self.plies().binary_search(&ply).err().map(|passes_before| ply - passes_before)
    }
}
