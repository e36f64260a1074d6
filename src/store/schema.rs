//! Each database's migrations: `1.sql`, `2.sql` and so on, in its folder under `migrations`.

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "src/store/migrations"]
struct Files;

/// In order. The schema's version is how many have run.
pub fn migrations(database: &str) -> Vec<String> {
    let files = (1..).map_while(|number| Files::get(&format!("{database}/{number}.sql")));
    files.map(|file| String::from_utf8_lossy(&file.data).into_owned()).collect()
}
