//! Turns the news of a search into the analysis so far, at most ten times a second.

use std::{ops::ControlFlow, time::Duration};

use super::{
    Finding,
    analysis::{Analysis, Question, Variation},
    budget::{Listener, News},
};
use crate::engine::{Game, Point};

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// It gets the analysis so far, which has no `moves`, and can end the search.
pub type OnProgress = Box<dyn FnMut(Analysis) -> ControlFlow<()> + Send>;

/// `played` is the move of the level that was asked for.
pub(super) fn listener(
    game: &Game,
    question: Question,
    played: Option<Point>,
    mut on_progress: OnProgress,
) -> Listener {
    let game = game.clone();
    let (mut line, mut moves, mut due) = (Vec::new(), Vec::new(), Duration::ZERO);
    Box::new(move |news, budget| {
        let best = match news {
            News::Best(best, expected) => {
                line = expected;
                Some(best)
            }
            News::Moves(all) => {
                moves = all;
                moves.first().map(|&first| first.as_best_of(&moves))
            }
        };
        let now = budget.elapsed();
        let has_variations = question.variations <= 1 || !moves.is_empty();
        let Some(best) = best.filter(|_| now >= due && has_variations) else {
            return ControlFlow::Continue(());
        };
        due = now.saturating_add(TIME_BETWEEN_REPORTS);
        let variation = |finding: Finding| Variation {
            finding,
            continuation: match line.first() == Some(&finding.point) {
                true => line.clone(),
                false => vec![finding.point],
            },
        };
        on_progress(Analysis {
            best: variation(Finding { point: played.unwrap_or(best.point), ..best }),
            variations: question.leaders(&game, best, &moves).into_iter().map(variation).collect(),
            moves: None,
            depth: budget.depth,
            nodes: budget.nodes,
        })
    })
}
