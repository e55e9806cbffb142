//! Builds the library twice into pkg/: the rules alone for the page, and the engine for its worker.

use anyhow::ensure;
use std::{path::Path, process::Command};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> anyhow::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let simd = format!("target.{TARGET}.rustflags = ['-Ctarget-feature=+simd128']");
    for (name, features) in [("rules", ""), ("engine", "engine")] {
        let status = Command::new(env!("CARGO"))
            .current_dir(folder)
            .args(["build", "--lib", "--release", "--target", TARGET, "--target-dir", "target"])
            .args(["--features", features, "--config", &simd])
            .status()?;
        ensure!(status.success(), "the build of the {name} failed");
        Bindgen::new()
            .input_path(folder.join("target").join(TARGET).join("release/web.wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .generate(folder.join("pkg"))?;
    }
    println!("Built. To serve it, run this in {}:", folder.display());
    println!("python3 -m http.server --bind 127.0.0.1");
    Ok(())
}
