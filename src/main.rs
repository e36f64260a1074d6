//! The `inarow` binary.

fn main() -> std::process::ExitCode {
    inarow::run()
}
