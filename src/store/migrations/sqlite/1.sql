CREATE TABLE games (
    -- Games that start together get neighbouring numbers, so their changes share pages.
    number     INTEGER PRIMARY KEY,
    id         BLOB NOT NULL UNIQUE,
    origin     TEXT NOT NULL,
    -- No later than the last change. Expiry brings it up to date, which spares each move a write.
    changed_at INTEGER NOT NULL
) STRICT;

CREATE INDEX games_by_age ON games (changed_at);

CREATE TABLE changes (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    at   INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE probe (count INTEGER NOT NULL) STRICT;
INSERT INTO probe VALUES (0);
