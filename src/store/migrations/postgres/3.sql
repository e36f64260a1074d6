-- A table in a publication cannot be updated without a replica identity. The others have primary keys.
ALTER TABLE inarow_schema REPLICA IDENTITY FULL;

-- Each user's games.
CREATE TABLE inarow_seats (
    game       bytea NOT NULL REFERENCES inarow_games ON DELETE CASCADE,
    user_id    text COLLATE "C" NOT NULL,
    is_over    boolean NOT NULL DEFAULT false,
    created_at bigint NOT NULL,
    -- Orders the games of one millisecond.
    number     bigint GENERATED ALWAYS AS IDENTITY,
    -- The queue of a quick match, until the user moves in it or it ends.
    claim      bytea,
    PRIMARY KEY (game, user_id)
);

CREATE INDEX inarow_seats_by_user ON inarow_seats (user_id, is_over, created_at, number);
CREATE UNIQUE INDEX inarow_seats_by_claim ON inarow_seats (user_id, claim) WHERE claim IS NOT NULL;

-- The one game in each queue that waits for players. Of two first comers, only one can insert it.
CREATE TABLE inarow_waiting (
    queue bytea PRIMARY KEY,
    game  bytea NOT NULL UNIQUE REFERENCES inarow_games ON DELETE CASCADE
);

CREATE TABLE inarow_codes (
    hash       bytea PRIMARY KEY,
    game       bytea NOT NULL UNIQUE REFERENCES inarow_games ON DELETE CASCADE,
    expires_at bigint NOT NULL
);

-- Webhooks that wait to be sent. An id begins with the time at which it was made.
CREATE TABLE inarow_webhooks (
    id       bytea PRIMARY KEY,
    game     bytea NOT NULL REFERENCES inarow_games ON DELETE CASCADE,
    due_at   bigint NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    body     text NOT NULL
);

CREATE INDEX inarow_webhooks_by_game ON inarow_webhooks (game);
CREATE INDEX inarow_webhooks_by_due_time ON inarow_webhooks (due_at);
