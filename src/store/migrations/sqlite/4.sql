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

-- A rated game waits with its player's rating.
ALTER TABLE waiting ADD COLUMN rating REAL;
ALTER TABLE waiting ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
CREATE INDEX waiting_by_rating ON waiting (queue, rating) WHERE rating IS NOT NULL;

-- Two users whose rated game was aborted, by a hash of both.
CREATE TABLE kept_apart (pair BLOB PRIMARY KEY, ends_at INTEGER NOT NULL) STRICT;

-- Rated games in play.
CREATE TABLE live (
    game   BLOB PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    rating REAL NOT NULL
) STRICT;

CREATE INDEX live_by_rating ON live (rating);

CREATE TABLE ratings (
    holder       BLOB NOT NULL,
    preset       TEXT NOT NULL,
    user_id      TEXT NOT NULL,
    name         TEXT,
    rating       REAL NOT NULL,
    deviation    REAL NOT NULL,
    volatility   REAL NOT NULL,
    rated_at     INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    -- When idle weeks make it provisional. Null once it is.
    ranked_until INTEGER,
    PRIMARY KEY (holder, preset)
) STRICT;

CREATE INDEX ratings_by_rank ON ratings (preset, rating, holder) WHERE ranked_until IS NOT NULL;
CREATE INDEX ratings_by_lapse ON ratings (ranked_until) WHERE ranked_until IS NOT NULL;

-- One row. Each commit that writes ratings raises it, so such commits take turns.
CREATE TABLE ledger (version INTEGER PRIMARY KEY) STRICT;
INSERT INTO ledger VALUES (0);

-- `body` is the whole tournament, as JSON. The other columns serve to find it.
CREATE TABLE tournaments (
    id           BLOB PRIMARY KEY,
    version      INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    organiser    BLOB,
    is_over      INTEGER NOT NULL DEFAULT false,
    due_at       INTEGER,
    listed_until INTEGER,
    expires_at   INTEGER,
    body         TEXT NOT NULL
) STRICT;

CREATE INDEX tournaments_by_organiser ON tournaments (organiser, is_over);
CREATE INDEX tournaments_by_due_time ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_listed ON tournaments (listed_until) WHERE listed_until IS NOT NULL;
CREATE INDEX tournaments_by_expiry ON tournaments (expires_at);

CREATE TABLE entrants (
    tournament BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entrant    BLOB NOT NULL,
    PRIMARY KEY (tournament, entrant)
) STRICT;

CREATE INDEX entrants_by_user ON entrants (entrant);

-- Games whose results their tournaments have yet to record. A row outlives its game.
CREATE TABLE legs (
    game       BLOB PRIMARY KEY,
    tournament BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    result     TEXT
) STRICT;

CREATE INDEX legs_by_tournament ON legs (tournament);
