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
