//! The SQL that reads games.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{
    session::{GameId, Hash, Millis, UserId},
    store::{BATCH, Listed, PAGE, Page, Place, QueueState, Span, Uptime},
};

pub fn read(connection: &Connection, id: GameId, known: Option<u32>) -> Result<Option<Page>> {
    let game: Option<(i64, _)> = connection
        .prepare_cached("SELECT number, iif(?2 IS NULL, origin, NULL) FROM games WHERE id = ?1")?
        .query_row(params![id.0, known], |row| row.try_into())
        .optional()?;
    let Some((number, created)) = game else { return Ok(None) };
    let changes = connection
        .prepare_cached(
            "SELECT body FROM changes WHERE game = ?1 AND seq >= ?2 ORDER BY seq LIMIT ?3",
        )?
        .query_map(params![number, known.unwrap_or(0), PAGE as u32], |row| row.get(0))?
        .collect::<Result<_>>()?;
    Ok(Some(Page { created, changes }))
}

pub fn due(connection: &Connection, now: Millis) -> Result<Vec<GameId>> {
    connection
        .prepare_cached("SELECT id FROM games WHERE alarm <= ?1 ORDER BY alarm DESC LIMIT ?2")?
        .query_map(params![now, BATCH as u32], |row| row.get(0).map(GameId))?
        .collect()
}

pub fn games_of(
    connection: &Connection,
    user: &UserId,
    is_over: bool,
    before: Place,
    limit: usize,
) -> Result<Vec<Listed>> {
    connection
        .prepare_cached(
            "SELECT id, created_at, game FROM seats JOIN games ON number = game
             WHERE user_id = ?1 AND is_over = ?2 AND (created_at, game) < (?3, ?4)
             ORDER BY created_at DESC, game DESC LIMIT ?5",
        )?
        .query_map(
            params![user.as_str(), is_over, before.created_at, before.number, limit as u32],
            |row| {
                let (id, created_at, number) = row.try_into()?;
                Ok(Listed { id: GameId(id), place: Place { created_at, number } })
            },
        )?
        .collect()
}

pub fn queue(
    connection: &Connection,
    queue: Hash,
    user: &UserId,
    address: Option<Hash>,
) -> Result<QueueState> {
    let (claimed, waiting, users_waits, by_user, by_address): (Option<_>, Option<_>, _, Option<_>, _) = connection
        .prepare_cached(
            "SELECT (SELECT id FROM seats JOIN games ON number = game WHERE user_id = ?2 AND claim = ?1),
                 (SELECT id FROM waiting JOIN games ON number = game WHERE queue = ?1),
                 (SELECT count(*) FROM seats INDEXED BY seats_by_claim CROSS JOIN waiting USING (game)
                  WHERE user_id = ?2 AND claim IS NOT NULL),
                 (SELECT aborted_at FROM seats WHERE user_id = ?2 AND aborted_at IS NOT NULL ORDER BY aborted_at DESC LIMIT 1 OFFSET ?4 - 1),
                 (SELECT aborted_at FROM seats WHERE address = ?3 AND aborted_at IS NOT NULL ORDER BY aborted_at DESC LIMIT 1 OFFSET ?5 - 1)",
        )?
        .query_row(params![queue.as_bytes(), user.as_str(), address.as_ref().map(Hash::as_bytes), QueueState::USERS_ABORTS, QueueState::ADDRESS_ABORTS], |row| row.try_into())?;
    Ok(QueueState {
        claimed: claimed.map(GameId),
        waiting: waiting.map(GameId),
        users_waits,
        nth_abort_at: by_user.max(by_address),
    })
}

pub fn uptime(connection: &Connection, from: i64) -> Result<Uptime> {
    let spans = connection
        .prepare_cached(
            "SELECT number, first_beat, last_beat FROM uptime WHERE number >= ?1 ORDER BY number",
        )?
        .query_map([from], |row| {
            Ok(Span { number: row.get(0)?, first_beat: row.get(1)?, last_beat: row.get(2)? })
        })?
        .collect::<Result<_>>()?;
    let is_time_running =
        connection.prepare_cached("SELECT 1 FROM games WHERE alarm IS NOT NULL")?.exists([])?;
    Ok(Uptime { spans, is_time_running })
}

pub fn game_with_code(connection: &Connection, code: Hash, now: Millis) -> Result<Option<GameId>> {
    connection
        .prepare_cached(
            "SELECT id FROM codes JOIN games ON number = game WHERE hash = ?1 AND expires_at > ?2",
        )?
        .query_row(params![code.as_bytes(), now], |row| row.get(0).map(GameId))
        .optional()
}
