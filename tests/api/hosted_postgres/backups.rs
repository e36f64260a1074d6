//! Backing up and going back, as the manual says.

use std::{fs, process::Command};

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Store, User, procedure};

#[test]
#[ignore = "needs PostgreSQL: see docs/internals/development.md"]
fn a_backup_from_before_an_upgrade_can_be_restored_and_upgraded_again() {
    let script = procedure("operations/deployment.md", "PostgreSQL backups");
    let (back_up, restore) = script.split_once("\n\n").unwrap();
    for schema in [2, 3] {
        let (store, folder) = (Store::postgres(), TempDir::new().unwrap());
        let run = |script| {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", script])
                .env("URL", store.url())
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .success()
        };
        let contents = || {
            let tables =
                "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1";
            let changes = "SELECT whole::text FROM {changes} AS whole ORDER BY 1";
            [tables, "SELECT origin FROM {games} ORDER BY 1", changes].map(|sql| store.query(sql))
        };
        let play = || {
            let server = store.serve_with(&["--retention", "1000years"]);
            (0..2).for_each(|_| _ = User::guest(&server).post("/match", json!({})).has(json!({})));
        };
        store.execute(&fs::read_to_string(format!("tests/fixtures/schema-{schema}.sql")).unwrap());
        store.execute("CREATE TABLE public.the_apps_own ()");
        let before = contents();
        assert!(run(back_up));
        play();
        assert_ne!(contents(), before);
        assert!(run(restore));
        assert_eq!(contents(), before);
        play();

        // A damaged backup costs nothing that is there.
        let (file, played) = (folder.path().join("backup.dump"), contents());
        let whole = fs::read(&file).unwrap();
        fs::write(file, &whole[..whole.len() - 100]).unwrap();
        assert!(!run(restore));
        assert_eq!(contents(), played);
    }
}
