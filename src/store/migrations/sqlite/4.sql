-- Stretches of time in which some server's heartbeat went on. The gaps between them are outages.
CREATE TABLE uptime (
    number     INTEGER PRIMARY KEY,
    first_beat INTEGER NOT NULL,
    last_beat  INTEGER NOT NULL
) STRICT;

-- The tables beside the journal name a game by its id, as on PostgreSQL, so that one SQL text serves both.
ALTER TABLE seats RENAME TO old_seats;
ALTER TABLE waiting RENAME TO old_waiting;
ALTER TABLE codes RENAME TO old_codes;

-- Each user's games.
CREATE TABLE seats (
    -- Orders the games of one millisecond.
    number     INTEGER PRIMARY KEY,
    game       BLOB NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL,
    is_over    INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    -- The queue of a quick match, until the user moves in it or it ends.
    claim      BLOB,
    -- For the limit on aborts. The address is a hash of a guest's.
    address    BLOB,
    aborted_at INTEGER,
    UNIQUE (game, user_id)
) STRICT;

-- The one game in each queue that waits for players.
CREATE TABLE waiting (
    queue BLOB PRIMARY KEY,
    game  BLOB NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE codes (
    hash       BLOB PRIMARY KEY,
    game       BLOB NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Work that is yet to be done. An id begins with the time at which it was made.
CREATE TABLE jobs (
    id       BLOB NOT NULL UNIQUE,
    kind     TEXT NOT NULL DEFAULT 'webhook',
    game     BLOB REFERENCES games (id) ON DELETE CASCADE,
    due_at   INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL
) STRICT;

INSERT INTO seats (game, user_id, is_over, created_at, claim)
SELECT id, user_id, is_over, created_at, claim FROM old_seats JOIN games ON number = game ORDER BY game;
INSERT INTO waiting SELECT queue, id FROM old_waiting JOIN games ON number = game;
INSERT INTO codes SELECT hash, id, expires_at FROM old_codes JOIN games ON number = game;
INSERT INTO jobs (id, game, due_at, attempts, body)
SELECT webhooks.id, games.id, due_at, attempts, body FROM webhooks JOIN games ON number = game;
DROP TABLE old_seats;
DROP TABLE old_waiting;
DROP TABLE old_codes;
DROP TABLE webhooks;

CREATE INDEX seats_by_user ON seats (user_id, is_over, created_at, number);
CREATE UNIQUE INDEX seats_by_claim ON seats (user_id, claim) WHERE claim IS NOT NULL;
CREATE INDEX seats_aborted_by_user ON seats (user_id, aborted_at) WHERE aborted_at IS NOT NULL;
CREATE INDEX seats_aborted_by_address ON seats (address, aborted_at) WHERE aborted_at IS NOT NULL;
CREATE INDEX jobs_by_game ON jobs (game);
CREATE INDEX jobs_by_due_time ON jobs (kind, due_at);
CREATE INDEX jobs_by_age ON jobs (kind, id);
