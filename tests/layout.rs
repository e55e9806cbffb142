//! Imports point one way. This follows every `crate::` and `super::` path in src/ to the layer that
//! defines what it names.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Each layer, with those right below it. It may use those, and all that they may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("game", &[]),
    ("search", &["game"]),
    ("tictactoe", &["search"]),
    ("othello::kernel", &[]),
    ("othello::rules", &["othello::kernel", "game"]),
    ("othello::text", &["othello::rules"]),
    ("othello::bulk", &["othello::rules"]),
    ("othello::evaluation", &["othello::rules"]),
    ("othello::engine", &["othello::evaluation", "search"]),
    ("othello::tests", &["othello::engine", "othello::bulk", "othello::text"]),
    ("reversi::tests", &["reversi", "othello::tests"]),
    ("reversi", &["othello::engine", "othello::text"]),
    ("records", &["othello::text"]),
    ("protocol", &["records", "othello::engine"]),
    ("serde", &["records", "tictactoe", "reversi"]),
];

fn layer_of(path: &str) -> Option<&'static str> {
    LAYERS
        .iter()
        .map(|layer| layer.0)
        .find(|name| format!("{path}::").starts_with(&format!("{name}::")))
}

fn may_use(user: &str, used: &str) -> bool {
    let below = LAYERS.iter().filter(|layer| layer.0 == user).flat_map(|layer| layer.1);
    user == used || below.into_iter().any(|lower| may_use(lower, used))
}

/// Takes one path from the front of `text`, and returns the paths that its braces stand for.
fn take_paths(text: &mut &str) -> Vec<String> {
    let len = text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(text.len());
    let stem = text[..len].to_owned();
    *text = &text[len..];
    if !stem.ends_with("::") || !text.starts_with('{') {
        return vec![stem];
    }
    let mut paths = Vec::new();
    while !text.starts_with('}') {
        *text = text[1..].trim_start();
        paths.extend(
            take_paths(text)
                .into_iter()
                .filter(|leaf| !leaf.is_empty())
                .map(|leaf| format!("{stem}{leaf}")),
        );
        *text = &text[text.find([',', '}']).unwrap()..];
    }
    *text = &text[1..];
    paths
}

fn paths_from(code: &str, start: &str) -> Vec<String> {
    let starts = code.match_indices(start).filter(|(at, _)| !code[..*at].ends_with("::"));
    starts.flat_map(|(at, _)| take_paths(&mut &code[at..])).collect()
}

/// Returns each module below `folder` with its code, less comments and visibilities.
fn modules(folder: &Path, module: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "mod" => module.to_owned(),
            stem => format!("{module}::{stem}").trim_start_matches(':').to_owned(),
        };
        if path.is_dir() {
            found.extend(modules(&path, &name));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap().replace("pub(in crate::", "pub(in ");
            found.push((name, text.lines().filter_map(|line| line.split("//").next()).collect()));
        }
    }
    found
}

/// Returns the imports that point the wrong way, and the modules that are in no layer.
fn faults(modules: &[(String, String)]) -> Vec<String> {
    let is_index = |module: &str| ["", "othello"].contains(&module);
    let mut homes = HashMap::new();
    for (module, code) in modules.iter().filter(|(module, _)| is_index(module)) {
        let within = |path: &str| format!("{module}::{path}").trim_start_matches(':').to_owned();
        for path in code.split("pub use ").skip(1).flat_map(|mut item| take_paths(&mut item)) {
            homes.insert(within(path.rsplit("::").next().unwrap()), within(&path));
        }
    }
    let home_of = |path: &str| {
        let starts = path.match_indices("::").map(|(at, _)| &path[..at]).chain([path]);
        layer_of(starts.into_iter().find_map(|start| homes.get(start)).map_or(path, String::as_str))
    };
    let mut faults = Vec::new();
    for (module, code) in modules.iter().filter(|(module, _)| !is_index(module)) {
        let Some(user) = layer_of(module) else {
            faults.push(format!("{module} is in no layer"));
            continue;
        };
        for written in [paths_from(code, "crate::"), paths_from(code, "super::")].concat() {
            let mut parts: Vec<_> = module.split("::").collect();
            for part in written.split("::") {
                match part {
                    "crate" => parts.clear(),
                    "super" => _ = parts.pop(),
                    name => parts.push(name),
                }
            }
            // A bare `crate::othello` could lead anywhere in it.
            let used = home_of(&parts.join("::")).unwrap_or("othello::tests");
            if !may_use(user, used) {
                faults.push(format!("{module} uses {written}"));
            }
        }
    }
    faults
}

#[test]
fn imports_point_one_way() {
    let mut modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "");
    assert_eq!(faults(&modules), [""; 0]);

    let wrong = "use crate::{Game as G, othello::{Square, Solver}}; super::super::text::Tokens;";
    modules.push(("othello::rules::planted".to_owned(), wrong.to_owned()));
    let expected = ["crate::othello::Solver", "super::super::text::Tokens"];
    assert_eq!(
        faults(&modules),
        expected.map(|path| format!("othello::rules::planted uses {path}"))
    );
}
