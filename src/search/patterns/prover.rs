//! Proves wins by depth-first proof-number search.
//!
//! The attacker tries only promising moves, so a failure proves nothing. The defender tries every
//! reply that could matter, so a success is a proof. A move that threatens no win by fours leaves
//! the defender every cell, and is tried only where alpha-beta, or a similar position, says it wins.

use super::{
    PatternSearch, alpha_beta::is_decided, crossing::Threat, moves::Candidate, network::UNIT,
    replies::Replies,
};
use crate::{
    engine::Player,
    search::{
        budget::OutOfBudget,
        transpositions::{Entry, Topic},
    },
};

const MAX_PLIES: usize = 120;
/// The proof number that a defence starts with.
const DEFENCE: u32 = 8;
/// The toll of a three or a four, of any other attack, and of being e times less likely than the best.
const FORCING_TOLL: u32 = 2;
const QUIET_TOLL: u32 = 4;
const UNLIKELY: i32 = 4;
/// An attack's toll rises by this much whenever its disproof number doubles.
const CROWDING_TOLL: u32 = 4;
/// The toll of an attack that is not in line with the four before it. Such a four can nearly always
/// wait, and on a crowded board, trying every set of them would take most of the time.
const UNRELATED_TOLL: u32 = 500;
/// Added to the proof numbers of the other attacks when the table suggests a move.
const UNHINTED: u32 = 80;
/// A quiet attack is left out if its log-odds are this far below the best one's.
const MAX_POLICY_GAP: i32 = 16 * UNIT;
/// Replies that only delay tend to fall alike, so no more than this many count as work to come.
const COUNTED_DELAYS: usize = 6;
const NUMBER_BITS: u32 = 24;
const INFINITE: u32 = (1 << NUMBER_BITS) - 1;

/// Proof and disproof numbers: the estimated work to prove the win, and to give it up.
#[derive(Clone, Copy, PartialEq)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const PROVEN: Self = Self { proof: 0, disproof: INFINITE };
    const GIVEN_UP: Self = Self { proof: INFINITE, disproof: 0 };

    /// The number that the mover wants to be zero, and then the other.
    fn seen(self, by_attacker: bool) -> [u32; 2] {
        if by_attacker { [self.proof, self.disproof] } else { [self.disproof, self.proof] }
    }

    fn from_seen([own, other]: [u32; 2], by_attacker: bool) -> Self {
        let [proof, disproof] = Self { proof: own, disproof: other }.seen(by_attacker);
        Self { proof, disproof }
    }
}

/// One attempt at a proof. It can be paused, and goes on from the table.
#[derive(Clone, Copy)]
pub struct ProofAttempt {
    pub attacker: Player,
    pub number: u32,
    /// The count of nodes at which to pause.
    pub until: u64,
}

#[derive(Clone, Copy)]
struct Child {
    cell: usize,
    numbers: Numbers,
    /// What an attack adds to its proof number for as long as it is open, so that a long line of
    /// unlikely moves does not look as cheap as a short one.
    toll: u32,
    lead: Lead,
}

/// What a position inherits from its parent.
#[derive(Clone, Copy)]
struct Lead {
    /// Its key without the moves that only delay. Positions that share it tend to be won alike.
    /// It is stored inverted, so as not to crowd the position's own bucket.
    likeness: u128,
    /// Whether there is reason to think it won, even if it holds no threat.
    is_trusted: bool,
    /// The attacker's last attack, if it was a four that no hint suggested.
    four: Option<usize>,
}

/// The moves of a position. Those that come `later` wait until all others are proven, and then go one at a time.
struct Children {
    first: Vec<Child>,
    later: Vec<Child>,
}

enum Expansion {
    /// With the move to make there.
    Proven(usize),
    GivenUp,
    Open(Children),
}

impl PatternSearch<'_> {
    /// Whether the attacker is proven to win from here.
    pub fn prove(&mut self, attempt: ProofAttempt) -> Result<bool, OutOfBudget> {
        let lead = Lead { likeness: self.field.key(), is_trusted: true, four: None };
        let limits = Numbers { proof: INFINITE, disproof: INFINITE };
        Ok(self.explore(attempt, limits, lead)? == Numbers::PROVEN)
    }

    /// In a position that this player is proven to win, the winning move or a stubborn defence.
    pub fn proven_move(&self, winner: Player, key: u128) -> Option<usize> {
        self.table.get(Topic::Proof(winner.index()), key).map(|cell| cell as usize)
    }

    /// Works on this position until either of its numbers reaches its limit.
    fn explore(
        &mut self,
        attempt: ProofAttempt,
        limits: Numbers,
        lead: Lead,
    ) -> Result<Numbers, OutOfBudget> {
        let (key, nodes_before) = (self.field.key(), self.budget.nodes);
        let known = self.numbers_at(attempt, key);
        if known == Some(Numbers::PROVEN) {
            return Ok(Numbers::PROVEN);
        }
        let is_attacking = self.field.mover() == attempt.attacker;
        let expansion = match is_attacking {
            _ if self.field.ply() > MAX_PLIES => return Ok(Numbers::GIVEN_UP),
            true => self.attacks(attempt, lead, known.is_none())?,
            false => self.defences(attempt, lead, known.is_none())?,
        };
        let (numbers, cell) = match expansion {
            Expansion::Proven(cell) => (Numbers::PROVEN, cell),
            Expansion::GivenUp => (Numbers::GIVEN_UP, 0),
            Expansion::Open(children) => self.explore_children(attempt, limits, children)?,
        };
        let (attacker, worth) =
            (attempt.attacker.index(), (self.budget.nodes - nodes_before + 1).ilog2());
        if numbers == Numbers::PROVEN {
            if is_attacking {
                self.table.put(Topic::Killer, !lead.likeness, cell as u64, worth + 2);
            }
            // Last, so that nothing can evict it before the caller reads it.
            self.table.put(Topic::Proof(attacker), key, cell as u64, worth + 2);
        } else {
            let value = u64::from(numbers.proof) << NUMBER_BITS | u64::from(numbers.disproof);
            let topic = Topic::Progress { attacker, attempt: attempt.number };
            self.table.put(topic, key, value, worth);
        }
        Ok(numbers)
    }

    /// Gives the position's numbers, and the move that was worked on last.
    fn explore_children(
        &mut self,
        attempt: ProofAttempt,
        limits: Numbers,
        Children { mut first, mut later }: Children,
    ) -> Result<(Numbers, usize), OutOfBudget> {
        let is_attacking = self.field.mover() == attempt.attacker;
        let [own_limit, other_limit] = limits.seen(is_attacking);
        let mut last = first.first().or(later.first()).map_or(0, |child| child.cell);
        later.reverse();
        let mut is_late = false;
        loop {
            // The mover needs one child to go its way, and the other player needs them all.
            let (mut best, mut own, mut runner_up, mut other) = (0, INFINITE, INFINITE, 0);
            for (index, child) in first.iter().enumerate() {
                let [childs_own, childs_other] = child.tolled(is_attacking).seen(is_attacking);
                other = (other + childs_other).min(INFINITE - 1);
                runner_up = runner_up.min(own.max(childs_own));
                if childs_own < own {
                    (best, own) = (index, childs_own);
                }
            }
            if other == 0
                && let Some(child) = later.pop()
            {
                (first, is_late) = (vec![self.recalled(attempt, child)], true);
                continue;
            }
            let other = match (own, other) {
                (0, _) => INFINITE,
                (_, 0) => 0,
                _ => (other + later.len().min(COUNTED_DELAYS) as u32).min(INFINITE - 1),
            };
            if own >= own_limit || other >= other_limit || self.budget.nodes >= attempt.until {
                let last = if own == 0 { first[best].cell } else { last };
                return Ok((Numbers::from_seen([own, other], is_attacking), last));
            }
            let child = &mut first[best];
            // Letting it pass the runner-up by some way saves going back and forth between them.
            let patience = runner_up + runner_up / 2 + 1;
            let [childs_own, childs_other] = child.numbers.seen(is_attacking);
            let limits = [
                childs_own + (own_limit.min(patience) - own),
                childs_other + (other_limit - other),
            ];
            let limits = Numbers::from_seen(limits, is_attacking);
            let explore = |search: &mut Self| search.explore(attempt, limits, child.lead);
            child.numbers = match child.cell == self.pass_cell() {
                true => self.after_passing(explore),
                false => self.after(child.cell, explore),
            }?;
            last = if is_late { last } else { child.cell };
        }
    }

    fn attacks(
        &mut self,
        attempt: ProofAttempt,
        lead: Lead,
        is_new: bool,
    ) -> Result<Expansion, OutOfBudget> {
        let (field, me) = (&self.field, attempt.attacker);
        if let Some(five) = field.five(me) {
            return Ok(Expansion::Proven(five));
        }
        if let Some(five) = field.five(me.opponent()) {
            let blocks = field.blocks(five).into_iter().filter(|&cell| field.is_allowed(me, cell));
            let first =
                blocks.map(|cell| self.recalled(attempt, Child::new(cell, 1, lead))).collect();
            return Ok(Expansion::Open(Children { first, later: Vec::new() }));
        }
        if is_new && let Some(&cell) = self.quick_vcf()?.as_deref().and_then(<[_]>::last) {
            return Ok(Expansion::Proven(cell));
        }

        let found = self.table.get(Topic::Selective, self.field.key()).map(Entry::from);
        let found =
            found.filter(|entry| entry.is_floor && entry.score > 0 && is_decided(entry.score));
        let hints = [
            self.table.get(Topic::Killer, !lead.likeness).map(|cell| cell as usize),
            found.map(|entry| entry.cell),
        ];
        let hints = hints.map(|hint| hint.filter(|&cell| self.field.is_free(cell)));
        let handicap = if hints.iter().any(Option::is_some) { UNHINTED } else { 0 };
        let mut moves = Vec::new();
        self.list_moves(&mut moves, Threat::Build);
        let child = |cell, proof, is_trusted: bool| {
            let likeness = lead.likeness ^ self.field.zobrist.stone(cell, me);
            let four = (!is_trusted && self.field.threat(me, cell) >= Threat::Four).then_some(cell);
            Child::new(cell, proof, Lead { likeness, is_trusted, four })
        };
        let mut first =
            Vec::from_iter(hints.into_iter().flatten().map(|cell| child(cell, 1, true)));
        first.dedup_by_key(|child| child.cell);

        moves.retain(|at| {
            self.field.threat(me, at.cell()) >= Threat::Build && !hints.contains(&Some(at.cell()))
        });
        let best = moves.iter().max().map_or(0, |at| at.appeal());
        for candidate in moves {
            if let Some(toll) = self.toll(candidate, best, lead) {
                let proof = if self.is_forcing(candidate) { DEFENCE } else { 2 * DEFENCE };
                let proof = proof + (2 * UNLIKELY * (best - candidate.appeal()) / UNIT) as u32;
                first.push(Child { toll, ..child(candidate.cell(), proof + handicap, false) });
            }
        }
        first.retain(|child| self.field.is_allowed(me, child.cell));
        first.iter_mut().for_each(|child| *child = self.recalled(attempt, *child));
        Ok(Expansion::Open(Children { first, later: Vec::new() }))
    }

    fn is_forcing(&self, attack: Candidate) -> bool {
        self.field.threat(self.field.mover(), attack.cell()) >= Threat::Three
    }

    /// The toll of an attack, if it is worth trying.
    fn toll(&self, attack: Candidate, best_appeal: i32, lead: Lead) -> Option<u32> {
        let (policy_gap, is_forcing) = (best_appeal - attack.appeal(), self.is_forcing(attack));
        // The key move of a puzzle often looks unlikely, so all are tried near the root.
        let is_worth_trying = is_forcing || policy_gap <= MAX_POLICY_GAP || self.field.ply() <= 2;
        let base = if is_forcing { FORCING_TOLL } else { QUIET_TOLL };
        let is_unrelated = |four| self.field.around(four).all(|near| near != attack.cell());
        let unrelated = if lead.four.is_some_and(is_unrelated) { UNRELATED_TOLL } else { 0 };
        is_worth_trying.then_some(base + unrelated + (UNLIKELY * policy_gap / UNIT) as u32)
    }

    fn defences(
        &mut self,
        attempt: ProofAttempt,
        lead: Lead,
        is_new: bool,
    ) -> Result<Expansion, OutOfBudget> {
        let me = self.field.mover();
        if self.field.has(me, Threat::Five) {
            return Ok(Expansion::GivenUp);
        }
        let five = self.field.five(attempt.attacker);
        let mut could_pass = false;
        let replies = match five {
            Some(five) => {
                Replies { direct: self.field.blocks(five).to_vec(), ..Replies::default() }
            }
            None => match self.replies()? {
                None if !lead.is_trusted => return Ok(Expansion::GivenUp),
                _ if is_new && self.quick_vcf()?.is_some() => return Ok(Expansion::GivenUp),
                None => {
                    // Against a threat a pass loses, but here it must be answered like any other reply.
                    could_pass = self.allows_passes;
                    Replies { is_open_ended: true, ..Replies::default() }
                }
                Some(replies) => replies,
            },
        };
        let Replies { mut direct, mut indirect, is_open_ended } = replies;
        let field = &self.field;
        if is_open_ended {
            indirect.extend((0..field.size.area()).filter(|&cell| field.is_free(cell)));
        }
        // With no free cell the game is drawn. If only forbidden ones are left, it is lost.
        let Some(any) = (0..field.size.area()).find(|&cell| field.is_free(cell)) else {
            return Ok(Expansion::GivenUp);
        };
        for cells in [&mut direct, &mut indirect] {
            cells.retain(|&cell| !self.field.is_forbidden(me, cell));
            if cells.len() > 1 {
                let mut moves = self.appraised(cells.drain(..), true);
                moves.sort_unstable();
                moves.dedup();
                cells.extend(moves.iter().rev().map(|at| at.cell()));
            }
        }
        let field = &self.field;
        indirect.retain(|cell| !direct.contains(cell));
        if direct.is_empty() && indirect.is_empty() && !could_pass {
            return Ok(Expansion::Proven(any));
        }

        let child = |cell, is_direct| {
            let change = match field.threat(me, cell) {
                threat if threat >= Threat::Four && five.is_none() => 0,
                _ if is_direct => field.zobrist.stone(cell, me),
                _ => field.zobrist.pass(),
            };
            Child::new(cell, DEFENCE, Lead { likeness: lead.likeness ^ change, ..lead })
        };
        let first = direct.into_iter().map(|cell| self.recalled(attempt, child(cell, true)));
        let after_pass = Lead { likeness: lead.likeness ^ field.zobrist.pass(), ..lead };
        let pass = could_pass.then(|| Child::new(self.pass_cell(), DEFENCE, after_pass));
        let later = pass.into_iter().chain(indirect.into_iter().map(|cell| child(cell, false)));
        Ok(Expansion::Open(Children { first: first.collect(), later: later.collect() }))
    }

    /// Stands for a pass among the defender's replies. It is one past the board's last cell.
    fn pass_cell(&self) -> usize {
        self.field.size.area()
    }

    /// The child, with its numbers from the table if they are there.
    fn recalled(&self, attempt: ProofAttempt, child: Child) -> Child {
        let key = match child.cell == self.pass_cell() {
            true => self.field.key() ^ self.field.zobrist.pass(),
            false => self.field.key_after(child.cell),
        };
        Child { numbers: self.numbers_at(attempt, key).unwrap_or(child.numbers), ..child }
    }

    fn numbers_at(&self, attempt: ProofAttempt, key: u128) -> Option<Numbers> {
        let topic = Topic::Progress { attacker: attempt.attacker.index(), attempt: attempt.number };
        let unpacked = |value: u64| Numbers {
            proof: (value >> NUMBER_BITS) as u32,
            disproof: value as u32 & INFINITE,
        };
        let proven = self.proven_move(attempt.attacker, key).map(|_| Numbers::PROVEN);
        proven.or_else(|| self.table.get(topic, key).map(unpacked))
    }
}

impl Child {
    fn new(cell: usize, proof: u32, lead: Lead) -> Self {
        Self { cell, numbers: Numbers { proof, disproof: 1 }, toll: 0, lead }
    }

    /// Its numbers as its parent counts them.
    fn tolled(&self, by_attacker: bool) -> Numbers {
        let Numbers { proof, disproof } = self.numbers;
        if !by_attacker || proof == 0 || proof == INFINITE {
            return self.numbers;
        }
        let toll = self.toll + CROWDING_TOLL * disproof.max(1).ilog2();
        Numbers { proof: (proof + toll).min(INFINITE - 1), disproof }
    }
}
