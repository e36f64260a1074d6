-- Each user's games.
CREATE TABLE seats (
    user_id    TEXT NOT NULL,
    is_over    INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    game       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The queue of a quick match, until the user moves in it or it ends.
    claim      BLOB,
    PRIMARY KEY (user_id, is_over, created_at, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_game ON seats (game);
CREATE UNIQUE INDEX seats_by_claim ON seats (user_id, claim) WHERE claim IS NOT NULL;

-- The one game in each queue that waits for players.
CREATE TABLE waiting (
    queue BLOB PRIMARY KEY,
    game  INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE codes (
    hash       BLOB PRIMARY KEY,
    game       INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Webhooks that wait to be sent. An id begins with the time at which it was made.
CREATE TABLE webhooks (
    id       BLOB NOT NULL UNIQUE,
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    due_at   INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL
) STRICT;

CREATE INDEX webhooks_by_game ON webhooks (game);
CREATE INDEX webhooks_by_due_time ON webhooks (due_at);
