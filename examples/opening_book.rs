//! Prints the Connect Four opening book:
//! `cargo run --release --example opening_book > book.new && mv book.new src/search/gravity/book.txt`

fn main() {
    print!("{}", inarow::unstable::opening_book());
}
