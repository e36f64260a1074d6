//! The tables of one searcher. Each is allocated when first needed, and kept from one search to the next.

use super::transpositions::TranspositionTable;
use crate::engine::Rules;

pub struct SearchTables {
    solver_bytes: usize,
    /// The gravity solver's table, a power of two in length, and the rules that it is valid for.
    solved: Option<(Rules, Vec<u64>)>,
    transpositions: Option<TranspositionTable>,
}

impl SearchTables {
    pub fn new(solver_bytes: usize) -> Self {
        let solver_bytes = 1 << solver_bytes.max(1 << 10).ilog2();
        Self { solver_bytes, solved: None, transpositions: None }
    }

    /// The gravity solver's table for these rules.
    pub fn solved(&mut self, rules: &Rules) -> &mut [u64] {
        let (held, words) = self
            .solved
            .get_or_insert_with(|| (*rules, vec![0; self.solver_bytes / size_of::<u64>()]));
        if std::mem::replace(held, *rules) != *rules {
            words.fill(0);
        }
        words
    }

    pub fn transpositions(&mut self) -> &mut TranspositionTable {
        self.transpositions.get_or_insert_with(|| TranspositionTable::new(self.solver_bytes / 4))
    }

    /// Marks the start of a search, so that older entries are evicted first.
    pub fn grow_older(&mut self) {
        self.transpositions.iter_mut().for_each(TranspositionTable::grow_older);
    }

    pub fn clear(&mut self) {
        self.solved.iter_mut().for_each(|(_, words)| words.fill(0));
        self.transpositions.iter_mut().for_each(TranspositionTable::clear);
    }
}
