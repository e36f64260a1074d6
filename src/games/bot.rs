//! A bot's turns. Each is stored with the move that it answers, so loading never needs a search.

use std::{sync::Arc, time::Duration};

use super::GameError;
use crate::{
    engine::{Choice, MoveError, Player},
    search::{Budget, Searcher},
    search_pool::{SearchPool, Share},
    session::{self, BotTask, BotTurn, Change, Event, GameCreated, Requester, Session},
};

/// Adds to a change all that the game's bot does before it is a person's turn again.
pub(super) async fn reply(
    searchers: &'static SearchPool,
    requester: &Requester,
    session: &mut Session,
    change: &mut Change,
) -> Result<(), GameError> {
    while let Some(turn) = session.bot_turn_after(change)? {
        let events = think(searchers, Share::Replies(requester.clone()), turn, session).await?;
        session.add_bots_events(change, events, session::now());
    }
    Ok(())
}

/// Adds to a new game the stones of a bot that plays first.
pub(super) async fn begin(
    searchers: &'static SearchPool,
    requester: &Requester,
    session: &mut Session,
    created: &mut GameCreated,
) -> Result<(), GameError> {
    while let Some(turn) = session.bot_turn() {
        for event in think(searchers, Share::FirstTurns(requester.clone()), turn, session).await? {
            if let Event::Move(stone) = event {
                created.add_bots_stone(stone);
            }
        }
        created.at = created.at.max(session::now());
        *session = Session::start(created)?;
    }
    Ok(())
}

async fn think(
    searchers: &'static SearchPool,
    share: Share,
    turn: BotTurn,
    session: &Session,
) -> Result<Vec<Event>, GameError> {
    let is_quick = turn.task == BotTask::PlaceStone && turn.level.is_quick(turn.game.rules());
    let afforded =
        turn.time.map_or(Duration::MAX, |time| Duration::from_millis(time.unsigned_abs()));
    let time = turn.level.thought(turn.game.rules()).min(afforded);
    let turn = Arc::new(turn);
    let search = move |searcher: &mut Searcher, mut budget| decide(searcher, &turn, &mut budget);
    let quick = if is_quick { searchers.think_quickly(&share, search.clone()).await } else { None };
    let events = match quick {
        Some(events) => events,
        None => searchers.think(&share, time, search).await?,
    };
    events.map_err(|why| GameError::refused(why, session))
}

fn decide(
    searcher: &mut Searcher,
    BotTurn { game, level, task, .. }: &BotTurn,
    budget: &mut Budget,
) -> Result<Vec<Event>, MoveError> {
    let stones = match task {
        BotTask::PickColour => {
            let is_black = searcher.pick_colour(game, *level, budget) == Player::FIRST;
            return Ok(vec![Event::Choice(if is_black { Choice::Black } else { Choice::White })]);
        }
        BotTask::Open => searcher.open(game, *level, budget),
        BotTask::PlaceStone => {
            vec![game.check(searcher.choose(game, *level, budget).ok_or(MoveError::SearchLimit)?)?]
        }
    };
    Ok(stones.into_iter().map(|stone| Event::Move(stone.into())).collect())
}
