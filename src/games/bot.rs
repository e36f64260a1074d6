//! A bot's turns. Each is stored with the move that it answers, so loading never needs a search.

use std::{sync::Arc, time::Duration};

use super::GameError;
use crate::{
    engine::{Move, MoveError},
    search::{Budget, OpeningPlay, PASS, Searcher},
    search_pool::{SearchPool, Share},
    session::{self, BotTurn, Change, Event, GameCreated, Requester, Session},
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

/// Adds to a new game the first steps of a bot that plays first.
pub(super) async fn begin(
    searchers: &'static SearchPool,
    requester: &Requester,
    session: &mut Session,
    created: &mut GameCreated,
) -> Result<(), GameError> {
    while let Some(turn) = session.bot_turn() {
        for event in think(searchers, Share::FirstTurns(requester.clone()), turn, session).await? {
            event.ply().into_iter().for_each(|ply| created.add_bots_move(ply));
            if let Event::Declaration { count } = event {
                created.declared = Some(count);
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
    let is_quick = turn.opening.is_none() && turn.level.is_quick(turn.game.rules());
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
    &BotTurn { ref game, level, opening, .. }: &BotTurn,
    budget: &mut Budget,
) -> Result<Vec<Event>, MoveError> {
    let placing = |stone: Move| Event::Move(stone.into());
    Ok(match opening.and_then(|opening| searcher.open(game, opening, level, budget)) {
        Some(OpeningPlay::Stones(stones)) => stones.into_iter().map(placing).collect(),
        Some(OpeningPlay::Choice(choice)) => vec![Event::Choice(choice)],
        Some(OpeningPlay::Count(count)) => vec![Event::Declaration { count }],
        Some(OpeningPlay::Offers(points)) => vec![Event::fifths(&points)],
        None => match searcher.choose(game, level, budget).ok_or(MoveError::SearchLimit)? {
            PASS => vec![Event::Pass { player: game.check_pass(None)? }],
            point => vec![placing(game.check(point)?)],
        },
    })
}
