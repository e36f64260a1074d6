use serde_json::json;

use super::run;
use crate::harness::Server;

const GAMES: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8\nh8 i9 j7\nh8 h9\n";

#[test]
fn every_game_survives_each_format() {
    let from_text = ["convert", "--from", "text", "--rules", "renju", "--to"];
    let wanted = run(&[&from_text[..], &["json"]].concat(), GAMES).json_lines();
    assert_eq!(json!([wanted[0]["result"], wanted[2]["moves"]]), json!(["A", [[7, 7], [6, 7]]]));
    for format in ["sgf", "psq", "text"] {
        let file = run(&[&from_text[..], &[format]].concat(), GAMES).output;
        let again = run(&["convert", "--from", format, "--rules=renju", "--to=json"], &file);
        assert_eq!((again.status, again.json_lines().len()), (0, 3), "{file}");
        for (game, wanted) in again.json_lines().iter().zip(&wanted) {
            assert_eq!((&game["moves"], &game["result"]), (&wanted["moves"], &wanted["result"]));
        }
    }
}

#[test]
fn json_is_the_answer_of_import_for_each_game() {
    let (server, file) =
        (Server::start(), "(;GM[4]SZ[15]RE[W+R];B[hh];W[ii])\n(;GM[4]SZ[9];B[ee])");
    let imported =
        |game| server.send("POST", &format!("/import?game={game}"), file.as_bytes()).json;
    assert_eq!(run(&["convert", "--to", "JSON"], file).json_lines(), [1, 2].map(imported));
    assert!(run(&["convert", "--to", "sgf"], file).output.contains("RE[W+R"));
}

#[test]
fn a_bad_game_or_file_is_named_and_the_rest_are_written() {
    let file = "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[hh])(;GM[4]SZ[15];B[aa])";
    let ran = run(&["convert", "--to", "text", "absent.sgf", "-"], file);
    assert_eq!((ran.status, &*ran.output), (1, "h8\na15\n"));
    let [missing, bad] = Vec::from_iter(ran.errors.lines())[..] else { panic!("{}", ran.errors) };
    assert!(missing.contains("absent.sgf") && bad.contains("game 2"), "{}", ran.errors);
    assert!(run(&["convert", "--to", "sgf"], "h8 i9").errors.contains("--from"));
}

#[test]
fn lines_that_could_be_one_game_or_several_are_not_joined_silently() {
    let (words, lines) =
        (["convert", "--from=text", "--to=text", "--game-per-line"], "h8i9\na15\n");
    let [joined, apart] = [3, 4].map(|count| run(&words[..count], lines));
    assert!(joined.output == "h8i9a15\n" && joined.errors.contains("--game-per-line"));
    assert_eq!((&*apart.output, &*apart.errors), (lines, ""));
}
