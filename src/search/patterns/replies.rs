//! The replies that a proof must answer. Any other loses to fours that are already there.

use super::{PatternSearch, crossing::Threat, shapes::Shape, vcf::Fours};
use crate::{engine::Win, search::budget::OutOfBudget};

#[derive(Default)]
pub struct Replies {
    /// Those that stand in the way of the threat.
    pub direct: Vec<usize>,
    /// Fours, and moves that could lead to one in time. They seldom do more than delay.
    pub indirect: Vec<usize>,
    /// Whether any other move could matter too, as when the threat rests on what is forbidden.
    pub is_open_ended: bool,
}

impl PatternSearch<'_> {
    /// The mover's replies to a threat to win by fours, if there is one. Neither may have a five ready.
    pub fn replies(&mut self) -> Result<Option<Replies>, OutOfBudget> {
        let mut replies = match self.field.defences() {
            Some(defences) => Replies { direct: defences.to_vec(), ..Replies::default() },
            None => {
                let replies = self.after_passing(|search| {
                    Ok(search.quick_vcf()?.map(|fours| search.replies_to(&fours)))
                })?;
                let Some(replies) = replies else { return Ok(None) };
                replies
            }
        };
        replies.indirect.extend(self.field.cells_with(self.field.mover(), Threat::Four));
        // An overline can end beyond what shapes see, so they miss some of the mover's fours.
        replies.is_open_ended |= self.field.shapes.win == Win::CaroOverline;
        Ok(Some(replies))
    }

    /// Plays the mover's fours through, and notes where an opposing stone would have changed something.
    fn replies_to(&mut self, fours: &Fours) -> Replies {
        let (field, mut replies) = (&mut self.field, Replies::default());
        let (attacker, defender) = (field.mover(), field.mover().opponent());
        for (still_to_come, &cell) in fours.iter().enumerate().rev() {
            replies.direct.push(cell);
            if field.mover() == defender {
                if field.shapes.win.can_be_blocked() {
                    replies.indirect.extend(field.around(cell));
                }
                field.play(cell);
                let shapes = |near| [0, 1, 2, 3].map(|axis| field.shape(defender, near, axis));
                let is_four = |shape: &Shape| *shape >= Shape::Four || *shape == Shape::Foul;
                replies
                    .indirect
                    .extend(field.around(cell).filter(|&near| shapes(near).iter().any(is_four)));
                continue;
            }
            replies.is_open_ended |= field.is_suspect(attacker, cell);
            let is_open_four = field.threat(attacker, cell) >= Threat::OpenFour;
            if is_open_four {
                replies.direct.extend(field.spoilers(attacker, cell));
            }
            field.play(cell);
            if still_to_come == 0 && !is_open_four {
                replies.direct.extend(field.five(attacker));
                replies.is_open_ended = true;
            }
        }
        fours.iter().for_each(|_| field.undo());
        replies
    }
}
