-- When the game's clock should next be looked at, if it has one that may be running.
ALTER TABLE inarow_games ADD COLUMN alarm bigint;
CREATE INDEX inarow_games_by_alarm ON inarow_games (alarm) WHERE alarm IS NOT NULL;
