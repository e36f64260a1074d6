//! Writes the JavaScript that calls a WebAssembly file, into `built`.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    Bindgen::new()
        .input_path(env::args_os().nth(1).ok_or("name a WebAssembly file")?)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .out_name("referee")
        .generate("built")?;
    Ok(())
}
