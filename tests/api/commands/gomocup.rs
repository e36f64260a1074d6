use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command},
};

use serde_json::json;

use super::{run, start};
use crate::harness::{Server, inarow};

/// An engine, as a manager on Windows talks to it.
struct Engine {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn of(command: &mut Command) -> Self {
        let mut child = start(command);
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn under(rule: u8) -> Self {
        let mut engine = Self::of(inarow().arg("gomocup"));
        assert_eq!(engine.ask(&format!("INFO rule {rule}\nINFO timeout_turn 100\nSTART 15")), "OK");
        engine
    }

    fn ask(&mut self, lines: &str) -> String {
        let (input, mut reply) = (self.child.stdin.as_mut().unwrap(), String::new());
        write!(input, "{}\r\n", lines.replace('\n', "\r\n")).unwrap();
        self.output.read_line(&mut reply).unwrap();
        reply.trim_end().into()
    }

    /// Its move in a position. The stones are `x,y`, with spaces between them.
    fn choose(&mut self, own: &str, opponent: &str) -> String {
        let list = |stones: &str, field| {
            String::from_iter(stones.split(' ').map(|stone| format!("{stone},{field}\n")))
        };
        self.ask(&format!("BOARD\n{}{}DONE", list(own, 1), list(opponent, 2)))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn row_and_col(point: &str) -> [u8; 2] {
    let (x, y) = point.split_once(',').unwrap_or_else(|| panic!("{point}"));
    [y, x].map(|number| number.parse().unwrap())
}

/// The opponent wins at 4,14 unless the engine wins first, so it blocks where its own line would not count.
#[test]
fn each_rule_decides_which_lines_count() {
    let (win, block, threat) = ("6,7", "4,14", "0,14 1,14 2,14 3,14");
    let overline = ("3,7 4,7 5,7 7,7 8,7", format!("{threat} 14,0"));
    let closed_five = ("3,7 4,7 5,7 7,7 14,2 14,5", format!("{threat} 2,7 8,7"));
    let closed_overline = ("3,7 4,7 5,7 7,7 8,7 14,2", format!("{threat} 2,7 9,7"));
    for (rule, wanted) in [
        (0, [win, win, win]),
        (1, [block, win, block]),
        (4, [block, win, block]),
        (8, [win, block, block]),
        (9, [block, block, block]),
    ] {
        let mut engine = Engine::under(rule);
        let chosen = [&overline, &closed_five, &closed_overline]
            .map(|(own, opponent)| engine.choose(own, opponent));
        assert_eq!(chosen, wanted, "rule {rule}");
    }
    // In Renju, White's overline wins.
    assert_eq!(Engine::under(4).choose(overline.0, &format!("{} 14,4", overline.1)), win);
}

#[test]
fn two_engines_play_legal_games_under_each_rule() {
    let server = Server::start();
    for (rule, win) in
        [(0, "at_least"), (1, "exact"), (4, "renju"), (8, "caro_overline"), (9, "caro")]
    {
        let (mut engines, mut moves) = ([rule; 2].map(Engine::under), Vec::new());
        let mut request = "BEGIN".to_owned();
        let verdict = loop {
            let reply = engines[moves.len() % 2].ask(&format!("INFO timeout_turn 10\n{request}"));
            moves.push(row_and_col(&reply));
            request = format!("TURN {reply}");
            let game = json!({"rules": {"size": 15, "k": 5, "win": win}, "moves": moves});
            let verdict = server.post("/winner", game).has(json!({})).json;
            if verdict["game_over"] == true {
                break verdict;
            }
        };
        assert_ne!(verdict["end"], "forbidden_move", "{moves:?}");
    }
}

#[test]
fn swap2_opens_and_takes_the_better_colour() {
    let mut engine = Engine::under(1);
    let opened = engine.ask("SWAP2BOARD\nDONE");
    let stones = Vec::from_iter(opened.split(' '));
    assert_eq!(stones.len(), 3);
    // Its stones stay on its board.
    assert!(engine.ask(&format!("TURN {}", stones[1])).ends_with("is taken"));

    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,7\nDONE"), "SWAP");
    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,7\n14,14\n8,8\nDONE"), "SWAP");
    row_and_col(&engine.ask("TURN 0,14"));
    let as_white = engine.ask("SWAP2BOARD\n0,0\n7,7\n14,14\n8,7\n0,14\nDONE");
    assert!(row_and_col(&as_white).iter().all(|line| (4..=11).contains(line)), "{as_white}");
    assert!(engine.ask("SWAP2BOARD\n7,7\nDONE").starts_with("ERROR"));
}

#[test]
fn a_bad_command_is_answered_and_changes_nothing() {
    let script = "TURN 1,1\nSTART 3\n\nrectstart 20,6\nINFO timeout_turn 10\nINFO folder C:\\a b\nDANCE\n\
                  PLAY 19,5\nTURN 19,5\nTURN 5,19\nTURN x\nBOARD\n1,1,3\nDONE\nTAKEBACK 19,5\nTAKEBACK 19,5\n\
                  RESTART\nEND\nABOUT";
    let ran = run(&["gomocup"], script);
    let replies = Vec::from_iter(ran.output.lines().map(|line| line.split(' ').next().unwrap()));
    let wanted = "ERROR ERROR OK UNKNOWN 19,5 ERROR ERROR ERROR ERROR OK ERROR OK";
    assert_eq!((&*replies.join(" "), ran.status), (wanted, 0));
}

#[test]
fn a_name_that_begins_with_pbrain_makes_it_an_engine() {
    let folder = tempfile::TempDir::new().unwrap();
    let link = folder.path().join("pbrain-inarow");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_inarow"), &link).unwrap();
    assert!(Engine::of(&mut Command::new(link)).ask("ABOUT").starts_with(r#"name="inarow""#));
}

#[test]
fn end_stops_a_search_that_has_no_other_limit() {
    let ran = run(&["gomocup"], "START 20\nINFO timeout_turn 1e12\nTURN 9,9\nEND\n");
    assert_eq!((ran.output.lines().count(), ran.status), (2, 0));
}
