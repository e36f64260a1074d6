-- When the game's clock should next be looked at, if it has one that may be running.
ALTER TABLE games ADD COLUMN alarm INTEGER;
CREATE INDEX games_by_alarm ON games (alarm) WHERE alarm IS NOT NULL;
