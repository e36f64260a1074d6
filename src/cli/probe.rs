//! `inarow health`: a health check for images that have no curl.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::TcpStream,
    time::Duration,
};

use super::flags::Flags;

pub fn check(flags: &Flags) -> Result<(), String> {
    let address = flags.address()?;
    match status_line(&address) {
        Ok(line) if line.split(' ').nth(1) == Some("200") => Ok(()),
        Ok(line) => Err(format!("{address} answered {:?}", line.trim())),
        Err(error) => Err(format!("{address} did not answer: {error}")),
    }
}

fn status_line(address: &str) -> io::Result<String> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(3)))?;
    stream.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
