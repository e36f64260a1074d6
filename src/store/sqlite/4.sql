-- Stretches of time in which some server's heartbeat went on. The gaps between them are outages.
CREATE TABLE uptime (
    number     INTEGER PRIMARY KEY,
    first_beat INTEGER NOT NULL,
    last_beat  INTEGER NOT NULL
) STRICT;

-- For the limit on aborts. The address is a hash of a guest's, kept only by a seat that aborted.
ALTER TABLE seats ADD COLUMN address BLOB;
ALTER TABLE seats ADD COLUMN aborted_at INTEGER;
CREATE INDEX seats_aborted_by_user ON seats (user_id, aborted_at) WHERE aborted_at IS NOT NULL;
CREATE INDEX seats_aborted_by_address ON seats (address, aborted_at) WHERE aborted_at IS NOT NULL;
