-- Restoring an older dump with `pg_restore --clean` leaves it behind.
DROP TABLE IF EXISTS inarow_uptime;

-- Stretches of time in which some server's heartbeat went on. The gaps between them are outages.
CREATE TABLE inarow_uptime (
    number     bigint PRIMARY KEY,
    first_beat bigint NOT NULL,
    last_beat  bigint NOT NULL
);

-- For the limit on aborts. The address is a hash of a guest's, kept only by a seat that aborted.
ALTER TABLE inarow_seats ADD COLUMN address bytea, ADD COLUMN aborted_at bigint;
CREATE INDEX inarow_seats_aborted_by_user ON inarow_seats (user_id, aborted_at) WHERE aborted_at IS NOT NULL;
CREATE INDEX inarow_seats_aborted_by_address ON inarow_seats (address, aborted_at) WHERE aborted_at IS NOT NULL;
