-- Runs after any migration. A role that was given the games, to serve or to back up, needs the newer tables too.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('GRANT %s ON %s TO %s', privilege_type, newer, grantee::regrole)
        FROM pg_class, aclexplode(relacl),
            unnest('{inarow_seats, inarow_seats_number_seq, inarow_waiting, inarow_codes, inarow_webhooks, inarow_uptime}'::text[]) AS newer
        WHERE oid = 'inarow_games'::regclass AND grantee NOT IN (0, relowner)
            AND (newer !~ '_seq$' OR privilege_type = 'SELECT')
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;
