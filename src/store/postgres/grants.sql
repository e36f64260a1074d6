-- Runs after any migration.
DO $$
DECLARE
    ours text;
    role text;
    privilege text;
BEGIN
    FOR ours IN
        SELECT oid::regclass::text FROM pg_class
        WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'inarow_games'::regclass)
            AND relname ~ '^inarow_(schema|games|changes|seats|seats_number_seq|waiting|codes|webhooks)$'
    LOOP
        -- A role that was given the games, to serve or to back up, needs the newer tables too.
        FOR role, privilege IN
            SELECT grantee::regrole::text, privilege_type FROM pg_class, aclexplode(relacl)
            WHERE oid = 'inarow_games'::regclass AND grantee NOT IN (0, relowner)
                AND ours !~ 'inarow_(schema|games|changes)$' AND (ours !~ '_seq$' OR privilege_type = 'SELECT')
        LOOP
            EXECUTE format('GRANT %s ON %s TO %s', privilege, ours, role);
        END LOOP;
        -- Supabase opens new tables to these roles of its public API, and game ids are secrets.
        FOR role IN SELECT rolname FROM pg_roles WHERE rolname IN ('anon', 'authenticated') AND rolname != current_user LOOP
            EXECUTE format('REVOKE ALL ON %s FROM %I', ours, role);
        END LOOP;
    END LOOP;
END $$;
