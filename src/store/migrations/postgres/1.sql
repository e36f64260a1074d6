CREATE TABLE inarow_games (
    id         bytea PRIMARY KEY,
    origin     text NOT NULL,
    -- How many changes it has. Every write compares and sets this, which settles races.
    changes    integer NOT NULL DEFAULT 0,
    changed_at bigint NOT NULL
);

CREATE INDEX inarow_games_by_age ON inarow_games (changed_at);

CREATE TABLE inarow_changes (
    game bytea NOT NULL REFERENCES inarow_games ON DELETE CASCADE,
    seq  integer NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (game, seq)
);
