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
    -- Whether the user's offer of a rematch stands, in a fast game.
    offers_rematch INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, user_id)
) STRICT;

-- The games that wait for players. A newcomer's takes the slot after the last, so of two that race, one fails.
CREATE TABLE waiting (
    queue   BLOB NOT NULL,
    game    BLOB NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    slot    INTEGER NOT NULL DEFAULT 0,
    is_fast INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (queue, slot)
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
INSERT INTO waiting (queue, game) SELECT queue, id FROM old_waiting JOIN games ON number = game;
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

CREATE INDEX seats_with_offers ON seats (user_id) WHERE offers_rematch;
CREATE INDEX waiting_behind ON waiting (queue) WHERE slot > 0;

-- The user '' has a row for every seated game. Whether one without users is over is left to a job.
INSERT INTO seats (game, user_id, is_over, created_at)
SELECT id, '', EXISTS (SELECT 1 FROM seats WHERE game = id AND is_over), CAST(substr(origin, 7) AS INTEGER)
FROM games WHERE origin LIKE '%"seats":{"invite":%';
INSERT INTO jobs (id, kind, game, due_at, body)
SELECT game, 'relist', game, 0, '' FROM seats GROUP BY game HAVING count(*) = 1;

-- In these tables, a user who is not named by their id is named by a hash of it.
CREATE TABLE challenges (
    number     INTEGER PRIMARY KEY,
    game       BLOB NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL,
    challenger BLOB,
    is_open    INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX challenges_by_user ON challenges (user_id, is_open, created_at, number);
CREATE INDEX challenges_by_challenger ON challenges (challenger) WHERE is_open;

CREATE TABLE blocks (
    blocker    BLOB NOT NULL,
    blocked    BLOB NOT NULL,
    -- Null once that user is erased.
    blocked_id TEXT,
    PRIMARY KEY (blocker, blocked)
) STRICT;

CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE bans (banned BLOB PRIMARY KEY) STRICT;

-- Guests who have become users, with the hashes of their tokens.
CREATE TABLE links (
    guest   BLOB PRIMARY KEY,
    user_id TEXT NOT NULL,
    token   BLOB NOT NULL
) STRICT;

CREATE INDEX links_by_user ON links (user_id);

-- Connections that follow a seat or a user, and the replicas that hold them. They are used only in memory.
CREATE TABLE presence (
    id      BLOB PRIMARY KEY,
    subject BLOB NOT NULL,
    replica INTEGER,
    left_at INTEGER
) STRICT;

CREATE INDEX presence_by_subject ON presence (subject);

CREATE TABLE replicas (id INTEGER PRIMARY KEY, seen_at INTEGER NOT NULL) STRICT;
