-- Stretches of time in which some server's heartbeat went on. The gaps between them are outages.
CREATE TABLE inarow_uptime (
    number     bigint PRIMARY KEY,
    first_beat bigint NOT NULL,
    last_beat  bigint NOT NULL
);

-- For the limit on aborts. The address is a hash of a guest's.
ALTER TABLE inarow_seats ADD COLUMN address bytea, ADD COLUMN aborted_at bigint;
CREATE INDEX inarow_seats_aborted_by_user ON inarow_seats (user_id, aborted_at) WHERE aborted_at IS NOT NULL;
CREATE INDEX inarow_seats_aborted_by_address ON inarow_seats (address, aborted_at) WHERE aborted_at IS NOT NULL;

-- Webhooks become one kind of job. The view serves replicas of the third schema that still run.
ALTER TABLE inarow_webhooks RENAME TO inarow_jobs;
ALTER TABLE inarow_jobs ADD COLUMN kind text NOT NULL DEFAULT 'webhook', ALTER COLUMN game DROP NOT NULL;
DROP INDEX inarow_webhooks_by_due_time;
CREATE INDEX inarow_jobs_by_due_time ON inarow_jobs (kind, due_at);
CREATE INDEX inarow_jobs_by_age ON inarow_jobs (kind, id);
CREATE VIEW inarow_webhooks AS SELECT id, game, due_at, attempts, body FROM inarow_jobs WHERE kind = 'webhook';

-- Whether the user's offer of a rematch stands, in a fast game.
ALTER TABLE inarow_seats ADD COLUMN offers_rematch boolean NOT NULL DEFAULT false;

-- Several games may wait in a queue. A newcomer's takes the slot after the last, so of two that race, one fails.
ALTER TABLE inarow_waiting ADD COLUMN slot bigint NOT NULL DEFAULT 0, ADD COLUMN is_fast boolean NOT NULL DEFAULT true,
    DROP CONSTRAINT inarow_waiting_pkey, ADD PRIMARY KEY (queue, slot);

CREATE INDEX inarow_seats_with_offers ON inarow_seats (user_id) WHERE offers_rematch;
CREATE INDEX inarow_waiting_behind ON inarow_waiting (queue) WHERE slot > 0;

-- The user '' has a row for every seated game. Whether one without users is over is left to a job.
INSERT INTO inarow_seats (game, user_id, is_over, created_at)
SELECT id, '', EXISTS (SELECT 1 FROM inarow_seats WHERE game = id AND is_over), substring(origin FROM '[0-9]+')::bigint
FROM inarow_games WHERE origin LIKE '%"seats":{"invite":%';
INSERT INTO inarow_jobs (id, kind, game, due_at, body)
SELECT game, 'relist', game, 0, '' FROM inarow_seats GROUP BY game HAVING count(*) = 1;

-- In these tables, a user who is not named by their id is named by a hash of it.
CREATE TABLE inarow_challenges (
    number     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game       bytea NOT NULL UNIQUE REFERENCES inarow_games ON DELETE CASCADE,
    user_id    text NOT NULL,
    challenger bytea,
    is_open    boolean NOT NULL,
    created_at bigint NOT NULL
);

CREATE INDEX inarow_challenges_by_user ON inarow_challenges (user_id, is_open, created_at, number);
CREATE INDEX inarow_challenges_by_challenger ON inarow_challenges (challenger) WHERE is_open;

CREATE TABLE inarow_blocks (
    blocker    bytea NOT NULL,
    blocked    bytea NOT NULL,
    -- Null once that user is erased.
    blocked_id text,
    PRIMARY KEY (blocker, blocked)
);

CREATE INDEX inarow_blocks_by_blocked ON inarow_blocks (blocked);

CREATE TABLE inarow_bans (banned bytea PRIMARY KEY);

-- Guests who have become users, with the hashes of their tokens.
CREATE TABLE inarow_links (
    guest   bytea PRIMARY KEY,
    user_id text NOT NULL,
    token   bytea NOT NULL
);

CREATE INDEX inarow_links_by_user ON inarow_links (user_id);

-- Connections that follow a seat or a user, and the replicas that hold them.
CREATE UNLOGGED TABLE inarow_presence (
    id      bytea PRIMARY KEY,
    subject bytea NOT NULL,
    replica bigint,
    left_at bigint
);

CREATE INDEX inarow_presence_by_subject ON inarow_presence (subject);

CREATE UNLOGGED TABLE inarow_replicas (id bigint PRIMARY KEY, seen_at bigint NOT NULL);

-- Messages between replicas, kept for some seconds.
CREATE UNLOGGED TABLE inarow_signals (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    transaction bigint NOT NULL DEFAULT txid_current(),
    key         bytea NOT NULL,
    body        text NOT NULL,
    at          bigint NOT NULL
);

CREATE INDEX inarow_signals_by_transaction ON inarow_signals (transaction);

-- A rated game waits with its player's rating.
ALTER TABLE inarow_waiting ADD COLUMN rating double precision;
ALTER TABLE inarow_waiting ADD COLUMN since bigint NOT NULL DEFAULT 0;
CREATE INDEX inarow_waiting_by_rating ON inarow_waiting (queue, rating) WHERE rating IS NOT NULL;

-- Two users whose rated game was aborted, by a hash of both.
CREATE TABLE inarow_kept_apart (pair bytea PRIMARY KEY, ends_at bigint NOT NULL);

-- Rated games in play.
CREATE TABLE inarow_live (
    game   bytea PRIMARY KEY REFERENCES inarow_games ON DELETE CASCADE,
    rating double precision NOT NULL
);

CREATE INDEX inarow_live_by_rating ON inarow_live (rating);

CREATE TABLE inarow_ratings (
    holder       bytea NOT NULL,
    preset       text NOT NULL,
    user_id      text NOT NULL,
    name         text,
    rating       double precision NOT NULL,
    deviation    double precision NOT NULL,
    volatility   double precision NOT NULL,
    rated_at     bigint NOT NULL,
    wins         bigint NOT NULL,
    draws        bigint NOT NULL,
    losses       bigint NOT NULL,
    -- When idle weeks make it provisional. Null once it is.
    ranked_until bigint,
    PRIMARY KEY (holder, preset)
);

CREATE INDEX inarow_ratings_by_rank ON inarow_ratings (preset, rating, holder) WHERE ranked_until IS NOT NULL;
CREATE INDEX inarow_ratings_by_lapse ON inarow_ratings (ranked_until) WHERE ranked_until IS NOT NULL;

-- One row. Each commit that writes ratings raises it, so such commits take turns.
CREATE TABLE inarow_ledger (version bigint PRIMARY KEY);
INSERT INTO inarow_ledger VALUES (0);

-- `body` is the whole tournament, as JSON. The other columns serve to find it.
CREATE TABLE inarow_tournaments (
    id           bytea PRIMARY KEY,
    version      bigint NOT NULL,
    created_at   bigint NOT NULL,
    organiser    bytea,
    is_over      boolean NOT NULL DEFAULT false,
    due_at       bigint,
    listed_until bigint,
    expires_at   bigint,
    body         text NOT NULL
);

CREATE INDEX inarow_tournaments_by_organiser ON inarow_tournaments (organiser, is_over);
CREATE INDEX inarow_tournaments_by_due_time ON inarow_tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX inarow_tournaments_listed ON inarow_tournaments (listed_until) WHERE listed_until IS NOT NULL;
CREATE INDEX inarow_tournaments_by_expiry ON inarow_tournaments (expires_at);

CREATE TABLE inarow_entrants (
    tournament bytea NOT NULL REFERENCES inarow_tournaments ON DELETE CASCADE,
    entrant    bytea NOT NULL,
    PRIMARY KEY (tournament, entrant)
);

CREATE INDEX inarow_entrants_by_user ON inarow_entrants (entrant);

-- Games whose results their tournaments have yet to record. A row outlives its game.
CREATE TABLE inarow_legs (
    game       bytea PRIMARY KEY,
    tournament bytea NOT NULL REFERENCES inarow_tournaments ON DELETE CASCADE,
    result     text
);

CREATE INDEX inarow_legs_by_tournament ON inarow_legs (tournament);

-- A move changes no indexed column of its game, and finds room on the row's page, so it writes to no index.
-- `alive_at` is no later than `changed_at`, and expiry brings it up to date.
ALTER TABLE inarow_games ADD COLUMN alive_at bigint NOT NULL DEFAULT 0, SET (fillfactor = 85);
DROP INDEX inarow_games_by_age;
CREATE INDEX inarow_games_by_age ON inarow_games (alive_at);
