//! Iterative deepening at the root, interleaved with proof-number search.

use std::cmp::Reverse;

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    PatternSearch,
    alpha_beta::{PLY, is_decided, late_move_reduction},
    crossing::Threat,
    moves::Candidate,
    network::{MAX_GUESS, UNIT},
    prover::ProofAttempt,
    vcf::Fours,
};
use crate::{
    engine::{Player, Point},
    search::{
        Finding, Score, Value,
        budget::OutOfBudget,
        finding::EXPECTED_PLIES,
        root::{self, RootSearch},
        transpositions::{Entry, Topic, WIN},
    },
};

const MAX_DEPTH: i32 = 100 * PLY;
/// A searched score of this much multiplies the odds of winning by e, as `benches/calibration.py` finds.
const SEARCHED_UNIT: f32 = 245.0;
/// The aspiration window's first margin around the last score.
const ASPIRATION: i32 = 40;
/// As in the search below the root, but gentler.
const POLICY_REDUCTION: i32 = 12;
const PRUNING: i32 = 3 * PLY;
/// The prover's nodes for every hundred of alpha-beta's: at first, at most, and after alpha-beta
/// sees a win or a loss.
const FIRST_SHARE: u64 = 10;
const LAST_SHARE: u64 = 200;
const DECIDED_SHARE: u64 = 800;
/// The share grows by one for so many of alpha-beta's nodes, since each further ply tells less.
const NODES_PER_SHARE: u64 = 5000;
const LEAST_ATTEMPT: u64 = 2000;
/// A noisy search picks among only this many moves, so that its mistakes look plausible.
const GLANCED_MOVES: usize = 8;

type Root = root::Root<Candidate>;

impl RootSearch for PatternSearch<'_> {
    const MAX_GUESS: i32 = MAX_GUESS;

    fn random(&mut self) -> &mut Xoshiro256PlusPlus {
        self.random
    }
}

impl PatternSearch<'_> {
    /// The best of `allowed`, which is not empty, and whatever can be proven.
    pub fn examine(&mut self, allowed: &[Point]) -> Finding {
        let mut root = self.root(allowed);
        let proof = self.deepen_and_prove(&mut root).ok().flatten();
        proof.unwrap_or(self.guess(&root))
    }

    fn guess(&self, root: &Root) -> Finding {
        let score = Score::from_log_odds(root.score as f32 / SEARCHED_UNIT);
        Finding::guess(self.field.size.point(root.moves[0].cell()), score)
    }

    fn finish_depth(&mut self, root: &Root, depth: u32) {
        let mut line = Vec::new();
        if self.budget.wants_news_of(depth) {
            self.follow_hash_moves(root.moves[0].cell(), &mut line);
        }
        self.budget.deepened(depth, self.guess(root), line);
    }

    /// Adds this move to a line, and then the play that the table expects.
    fn follow_hash_moves(&mut self, cell: usize, line: &mut Vec<Point>) {
        let me = self.field.mover();
        line.push(self.field.size.point(cell));
        let is_last =
            self.field.threat(me, cell) == Threat::Five || !self.field.is_allowed(me, cell);
        if is_last || line.len() == EXPECTED_PLIES {
            return;
        }
        self.field.play(cell);
        let (field, other) = (&self.field, me.opponent());
        let hash_move =
            self.table.get(Topic::Selective, field.key()).map(|entry| Entry::from(entry).cell);
        let reply = field.five(other).or(field.five(me)).or(hash_move);
        if let Some(reply) =
            reply.filter(|&cell| field.is_free(cell) && field.is_allowed(other, cell))
        {
            self.follow_hash_moves(reply, line);
        }
        self.undo();
    }

    /// The best of `allowed` after a search of one ply that misjudges each by up to `noise`.
    pub fn glance(&mut self, allowed: &[Point], noise: i32) -> Point {
        let mut root = self.root(allowed);
        root.moves.truncate(GLANCED_MOVES);
        _ = self.search_root(&mut root, PLY, (-WIN, WIN), noise);
        self.field.size.point(root.moves[0].cell())
    }

    /// All of `points`, from the most appealing to the least.
    pub fn ranked(&mut self, mut points: Vec<Point>) -> Vec<Point> {
        let (size, is_threatened) = (self.field.size, self.field.defences().is_some());
        let mut appeals = vec![None; size.area()];
        for at in
            self.appraised(Vec::from_iter(self.field.lively_cells(Threat::Link)), is_threatened)
        {
            appeals[at.cell()] = Some(at.appeal());
        }
        let appeal = |point| appeals[size.index(point)?];
        points.sort_by_cached_key(|&point| (Reverse(appeal(point)), point.distance(size.middle())));
        points
    }

    pub fn root(&mut self, allowed: &[Point]) -> Root {
        let (field, me, size) = (&self.field, self.field.mover(), self.field.size);
        let forced =
            |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| Candidate::new(cell, 0)));
        let mut moves = Vec::new();
        match (field.five(me), field.five(me.opponent())) {
            (Some(five), _) => moves = forced(&[five]),
            (None, Some(five)) => moves = forced(&field.blocks(five)),
            (None, None) => self.list_moves(&mut moves, Threat::Link),
        }
        moves.retain(|at| allowed.binary_search(&size.point(at.cell())).is_ok());
        if moves.is_empty() {
            let fallback =
                self.ranked(allowed.to_vec()).into_iter().find_map(|point| size.index(point));
            moves = forced(fallback.as_slice());
        }
        moves.shuffle(self.random);
        let hash_move =
            self.table.get(Topic::Selective, self.field.key()).map(|entry| Entry::from(entry).cell);
        moves.sort_by_key(|at| (Some(at.cell()) != hash_move, -at.appeal()));
        Root { moves, score: self.evaluator.evaluate(&self.field) }
    }

    fn deepen_and_prove(&mut self, root: &mut Root) -> Result<Option<Finding>, OutOfBudget> {
        let (me, other) = (self.field.mover(), self.field.mover().opponent());
        if let Some(finding) = self.near_end(root) {
            return Ok(Some(finding));
        }
        let whole = self.budget.shorten(self.budget.left() / 3);
        let fours = self.thorough_vcf();
        self.budget.restore(whole);
        if let Ok(Some(fours)) = fours
            && let Some(&cell) = fours.last()
        {
            self.remember(&fours);
            // With more fours, threes might have been quicker.
            let plies = (fours.len() == 1).then_some(3);
            return Ok(Some(Finding::proven(self.field.size.point(cell), Value::Win, plies)));
        }

        let (mut searched, mut proving, mut number) = (0, 0, self.random.random());
        for depth in (PLY..=MAX_DEPTH).step_by(PLY as usize) {
            self.drop_proven_losses(root);
            let before = self.budget.nodes;
            if self.proven_move(me, self.field.key()).is_none() {
                self.search_depth(root, depth)?;
                self.finish_depth(root, (depth / PLY) as u32);
            }
            searched += self.budget.nodes - before + 16;

            let is_lost = root.score < 0 && is_decided(root.score)
                || self.proven_move(other, self.field.key()).is_some();
            let attacker = if is_lost { other } else { me };
            let nodes = if is_decided(root.score) {
                // Alpha-beta has new hints, so what was given up deserves another try.
                number = self.random.random();
                (searched * DECIDED_SHARE / 100).max(LEAST_ATTEMPT)
            } else {
                let share = (FIRST_SHARE + searched / NODES_PER_SHARE).min(LAST_SHARE);
                (searched * share / 100).saturating_sub(proving)
            };
            let before = self.budget.nodes;
            if self.prove(ProofAttempt { attacker, number, until: before + nodes })? {
                return Ok(self.proven_finding(attacker, root));
            }
            proving += self.budget.nodes - before;
        }
        let is_won = self.prove(ProofAttempt { attacker: me, number, until: u64::MAX })?;
        Ok(self.proven_finding(me, root).filter(|_| is_won))
    }

    /// Stores each position of the mover's win by fours as proven.
    fn remember(&mut self, fours: &Fours) {
        let (winner, mut key) = (self.field.mover(), self.field.key());
        let players = [winner, winner.opponent()].into_iter().cycle();
        for (&cell, player) in fours.iter().rev().zip(players) {
            self.table.put(Topic::Proof(winner.index()), key, cell as u64, fours.len().ilog2() + 4);
            key ^= self.field.zobrist.stone(cell, player);
        }
    }

    /// A win with this move, or a loss with the next.
    fn near_end(&mut self, root: &Root) -> Option<Finding> {
        let me = self.field.mover();
        let point = self.field.size.point(root.moves[0].cell());
        if self.field.has(me, Threat::Five) {
            return Some(Finding::proven(point, Value::Win, Some(1)));
        }
        self.field.five(me.opponent())?;
        let fails = |at: &Candidate| {
            self.field.play(at.cell());
            let fails = self.field.has(me.opponent(), Threat::Five);
            self.field.undo();
            fails
        };
        root.moves.iter().all(fails).then(|| Finding::proven(point, Value::Loss, Some(2)))
    }

    fn proven_finding(&self, winner: Player, root: &Root) -> Option<Finding> {
        let (value, cell) = match winner == self.field.mover() {
            true => (Value::Win, self.proven_move(winner, self.field.key())?),
            false => (Value::Loss, root.moves[0].cell()),
        };
        Some(Finding::proven(self.field.size.point(cell), value, None))
    }

    /// Drops the moves that are proven to lose, unless all do.
    fn drop_proven_losses(&self, root: &mut Root) {
        let (field, me) = (&self.field, self.field.mover());
        let holds =
            |at: &Candidate| self.proven_move(me.opponent(), field.key_after(at.cell())).is_none();
        if root.moves.iter().any(holds) {
            root.moves.retain(holds);
        }
    }

    /// Searches near the last score first, and more widely whenever the score falls outside.
    pub fn search_depth(&mut self, root: &mut Root, depth: i32) -> Result<(), OutOfBudget> {
        let mut margin = if depth < 4 * PLY { 2 * WIN } else { ASPIRATION };
        loop {
            let margin_now = if is_decided(root.score) { 2 * WIN } else { margin };
            let (alpha, beta) =
                ((root.score - margin_now).max(-WIN), (root.score + margin_now).min(WIN));
            self.search_root(root, depth, (alpha, beta), 0)?;
            if alpha < root.score && root.score < beta {
                return Ok(());
            }
            margin = (margin * 3).min(2 * WIN);
        }
    }

    /// Brings the best move to the front.
    fn search_root(
        &mut self,
        root: &mut Root,
        depth: i32,
        window: (i32, i32),
        noise: i32,
    ) -> Result<(), OutOfBudget> {
        let top = root.moves.iter().max().map_or(0, |at| at.appeal());
        let reduction = |at: Candidate, index| {
            (top - at.appeal()) * POLICY_REDUCTION / UNIT + late_move_reduction(index, depth)
        };
        let is_pruned = |at, index| depth - reduction(at, index) < -PRUNING;
        let score_of = |search: &mut Self, at: Candidate, index, window| {
            let reduction = (index > 0).then(|| reduction(at, index));
            search.score_of(at.cell(), depth - PLY, reduction, window)
        };
        let best = self.search_moves(root, window, noise, is_pruned, score_of)?;
        let entry = Entry::new(best, window, depth, root.moves[0].cell());
        self.table.put(Topic::Selective, self.field.key(), entry.into(), (depth / PLY) as u32);
        Ok(())
    }
}
