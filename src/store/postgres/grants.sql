-- Runs after any migration. A role that was given the games, to serve or to back up, needs the newer tables too.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('GRANT %s ON %s TO %s', privilege_type, newer.oid::regclass, grantee::regrole)
        FROM pg_class AS games, aclexplode(games.relacl), pg_class AS newer
        WHERE games.oid = 'inarow_games'::regclass AND grantee NOT IN (0, games.relowner)
            AND newer.relnamespace = games.relnamespace AND newer.relname ~ '^inarow_(?!schema$|games$|changes$)'
            AND (newer.relkind IN ('r', 'v') OR newer.relkind = 'S' AND privilege_type = 'SELECT')
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;
