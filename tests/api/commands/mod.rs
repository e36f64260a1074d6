//! The commands that need no server.

mod analyze;
mod convert;
mod gomocup;

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::Value;

use crate::harness::inarow;

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

impl Ran {
    fn json_lines(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(words: &[&str], input: impl AsRef<[u8]> + Send) -> Ran {
    let mut child = start(inarow().args(words));
    let mut pipe = child.stdin.take().unwrap();
    let ended = thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    let [output, errors] =
        [ended.stdout, ended.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: ended.status.code().unwrap(), output, errors }
}
