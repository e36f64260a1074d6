//! The README, the docs and the spec say what the server does.

use std::{env, fs, path::Path, process::Command};

use serde_json::json;

use crate::harness::Server;

#[test]
fn the_spec_is_up_to_date() {
    let (served, path) = (Server::start().get("/openapi.yaml").text, "openapi.yaml");
    if env::var_os("UPDATE_SPEC").is_some() {
        fs::write(path, &served).unwrap();
    }
    assert!(served.starts_with("openapi: 3.1"));
    assert!(fs::read_to_string(path).unwrap() == served, "run `UPDATE_SPEC=1 cargo test spec`");
}

#[test]
fn the_examples_in_the_spec_succeed_as_they_stand_in_order() {
    let server = Server::start();
    let spec: yaml_serde::Value = yaml_serde::from_str(&server.get("/openapi.yaml").text).unwrap();
    let (mut id, mut tried) = (String::new(), 0);
    for (path, item) in spec["paths"].as_mapping().unwrap() {
        let schema = &item["post"]["requestBody"]["content"]["application/json"]["schema"];
        // These need an invite or a credential that only the reader has.
        let needs_a_secret = matches!(
            item["post"]["tags"][0].as_str(),
            Some("hosting" | "users" | "tournaments" | "admin")
        );
        // The example game has no passes.
        let fits = !needs_a_secret && path != "/games/{id}/pass";
        let Some(name) = schema["$ref"].as_str().filter(|_| fits) else {
            continue;
        };
        let example =
            &spec["components"]["schemas"][name.rsplit('/').next().unwrap()]["examples"][0];
        assert!(example.is_mapping(), "{name}");
        let path = path.as_str().unwrap().replace("{id}", &id);
        let reply = server.post(&path, json!(example)).has(json!({}));
        id = reply.json["id"].as_str().unwrap_or(&id).to_owned();
        tried += 1;
    }
    assert!(tried >= 9);
}

#[test]
fn the_docs_page_serves_all_that_it_links_to() {
    let server = Server::start();
    let page = server.get("/docs").text;
    let links =
        page.split("src=\"").chain(page.split("href=\"")).filter_map(|rest| rest.split('"').next());
    let files =
        Vec::from_iter(links.filter(|link| link.ends_with(".js") || link.ends_with(".css")));
    assert!(files.len() >= 3 && page.contains(r#"<base href="/docs/">"#), "{page}");
    for file in files {
        assert_eq!(
            server.get(&format!("/docs/{}", file.trim_start_matches("./"))).status,
            200,
            "{file}"
        );
    }
    assert!(server.get("/docs/swagger-initializer.js").text.contains(r#""validatorUrl": "none""#));
}

/// Whether `actual` is `expected`, in which `…` stands for any text.
fn matches(expected: &str, actual: &str) -> bool {
    match expected.split_once('…') {
        None => expected == actual,
        Some((head, tail)) => actual
            .strip_prefix(head)
            .is_some_and(|rest| rest.char_indices().any(|(at, _)| matches(tail, &rest[at..]))),
    }
}

/// Runs a page's `console` blocks in one shell, and gives how many commands they held.
fn run_examples(page: &Path) -> usize {
    let mut examples: Vec<(String, String)> = Vec::new();
    let text = fs::read_to_string(page).unwrap();
    for line in text
        .split("```console\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines())
    {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.into(), String::new())),
            (None, Some((command, _))) if command.ends_with('\\') => command.extend(["\n", line]),
            (None, last) => last.unwrap().1.extend([line, "\n"]),
        }
    }
    let server = Server::start();
    let script: String =
        examples.iter().flat_map(|(command, _)| [command, "\necho '<end>'\n"]).collect();
    let script = script.replace("localhost:8080", &server.address);
    let folder = Path::new(env!("CARGO_BIN_EXE_inarow")).parent().unwrap().display();
    let path = format!("{folder}:{}", env::var("PATH").unwrap());
    let variables = [("no_proxy", "*"), ("PATH", &path)];
    let output = Command::new("sh").args(["-ec", &script]).envs(variables).output().unwrap();
    assert!(
        output.status.success(),
        "{}: {}",
        page.display(),
        String::from_utf8_lossy(&output.stderr)
    );
    for ((command, expected), actual) in
        examples.iter().zip(String::from_utf8(output.stdout).unwrap().split("<end>\n"))
    {
        assert!(matches(expected, actual), "{}:\n$ {command}\n{actual}", page.display());
    }
    examples.len()
}

#[test]
fn the_examples_in_the_readme_and_the_docs_run_as_shown() {
    assert!(run_examples(Path::new("README.md")) >= 5);
    let inside =
        |folder| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = Vec::from_iter(inside("docs".into()).flat_map(inside));
    assert!(pages.len() >= 17);
    for page in pages {
        if page.extension().is_some_and(|extension| extension == "md") {
            run_examples(&page);
        }
    }
}

#[test]
#[ignore = "needs Node.js: see docs/internals/development.md"]
fn the_example_of_the_client_module_plays_its_game() {
    let (server, folder) = (Server::start(), tempfile::TempDir::new().unwrap());
    let page = fs::read_to_string("docs/guides/client-module.md").unwrap();
    let example = page.split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    for (name, text) in [
        ("package.json", r#"{"type": "module"}"#.into()),
        ("client.js", server.get("/client.js").text),
        ("play.js", example.replace("localhost:8080", &server.address)),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = Command::new("node").arg("play.js").current_dir(&folder).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(["I won\n", "I did not win\n"].contains(&&*said) && output.stderr.is_empty(), "{said}");
}

#[test]
fn each_spelling_in_the_manual_is_read() {
    let (server, page) = (Server::start(), fs::read_to_string("docs/reference/inputs.md").unwrap());
    let (mut field, mut tried) = ("", 0);
    for row in page.lines().filter(|line| line.starts_with("| ")).skip(1) {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim().trim_matches('`')));
        field = if cells[1].is_empty() { field } else { cells[1] };
        let body = format!("{{\"{field}\": {}}}", cells[3]);
        // Those that name no rules all show one position.
        if body.contains("rules") {
            server.send("POST", "/winner", body.as_bytes()).has(json!({"result": "Pending"}));
        } else {
            let analysis = server.send("POST", "/analyze", body.as_bytes());
            analysis.has(json!({"value": "win", "plies": 3}));
        }
        tried += 1;
    }
    assert_eq!(tried, 20);
}
