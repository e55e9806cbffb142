//! Imports point one way. This follows every `crate::` and `super::` path in src/ to the module that
//! defines what it names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each layer, with those right below it. It may use those, and all that they may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("game", &[]),
    ("tictactoe", &["game"]),
    ("board::kernel", &[]),
    ("board", &["board::kernel", "game"]),
    ("othello", &["board"]),
    ("reversi", &["othello"]),
    ("batch", &["reversi"]),
    ("search", &["othello"]),
    ("engine", &["search", "reversi"]),
    ("records", &["reversi"]),
    ("protocol", &["records", "engine"]),
    ("console", &["search"]),
    ("serde", &["tictactoe", "reversi"]),
];

/// The layers in which not even two files may use each other.
const WITHOUT_CIRCLES: [&str; 3] = ["engine", "records", "console"];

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
    let is_within =
        |at: usize| code[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c));
    let starts = code.match_indices(start).filter(|(at, _)| !is_within(*at));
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

/// Returns the path from the crate's root of one that is written in `module`.
fn absolute(module: &str, written: &str) -> String {
    let mut parts: Vec<_> = module.split("::").filter(|part| !part.is_empty()).collect();
    for part in written.split("::") {
        match part {
            "crate" => parts.clear(),
            "super" => _ = parts.pop(),
            "self" => {}
            name => parts.push(name),
        }
    }
    parts.join("::")
}

/// Returns, for each module, the modules that define what it uses. To re-export is not to use.
fn imports(modules: &[(String, String)]) -> BTreeMap<&str, BTreeSet<&str>> {
    let is_export = |item: &&str| {
        ["pub use ", "pub(crate) use ", "pub(super) use "].iter().any(|start| item.contains(start))
    };
    let mut exports = BTreeMap::new();
    for (module, code) in modules {
        for item in code.split(';').filter(is_export) {
            for path in take_paths(&mut item.split_once("use ").unwrap().1) {
                let name = absolute(module, path.rsplit("::").next().unwrap());
                exports.insert(name, absolute(module, &path));
            }
        }
    }
    let named = |path: &str| {
        modules.iter().map(|(module, _)| module.as_str()).find(|&module| module == path)
    };
    let home_of = |mut path: String| {
        // A function may have its module's name, so an export is followed only to somewhere else.
        let source = |path: &str| {
            let starts = path.match_indices("::").map(|(at, _)| &path[..at]).chain([path]);
            let is_elsewhere = |start: &&str| named(start).is_none() || *start == path;
            starts
                .filter(is_elsewhere)
                .find_map(|start| exports.get(start).filter(|&home| home != start))
        };
        while let Some(home) = source(&path) {
            path = home.clone();
        }
        while named(&path).is_none() {
            path.truncate(path.rfind("::").unwrap_or(0));
        }
        named(&path).unwrap()
    };
    let used_by = |module: &str, code: &str| {
        let code = code.split(';').filter(|item| !is_export(item)).collect::<Vec<_>>().join(";");
        let written = [paths_from(&code, "crate::"), paths_from(&code, "super::")].concat();
        let mut paths: Vec<_> = written.iter().map(|path| absolute(module, path)).collect();
        // A module that is imported, or is a child, is then used by its last name alone.
        let children = modules
            .iter()
            .map(|(other, _)| other)
            .filter(|other| other.rsplit_once("::").is_some_and(|(parent, _)| parent == module));
        let in_scope: Vec<_> =
            paths.iter().filter(|path| named(path).is_some()).chain(children).cloned().collect();
        for (parent, name) in in_scope.iter().filter_map(|path| path.rsplit_once("::")) {
            paths.extend(
                paths_from(&code, &format!("{name}::")).iter().map(|path| absolute(parent, path)),
            );
        }
        paths.into_iter().map(home_of).filter(|&home| home != module).collect()
    };
    modules.iter().map(|(module, code)| (module.as_str(), used_by(module, code))).collect()
}

/// Returns the imports that point the wrong way or lie on a circle, and the modules in no layer.
fn faults(modules: &[(String, String)]) -> Vec<String> {
    let (imports, mut faults) = (imports(modules), Vec::new());
    let leads_to = |from: &str, to: &str, layer: &str| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
        while let Some(module) = waiting.pop() {
            waiting.extend(
                imports[module]
                    .iter()
                    .filter(|&&next| layer_of(next) == Some(layer) && seen.insert(next)),
            );
        }
        seen.contains(to)
    };
    for (&module, used) in imports.iter().filter(|(module, _)| !module.is_empty()) {
        let Some(user) = layer_of(module) else {
            faults.push(format!("{module} is in no layer"));
            continue;
        };
        for &home in used {
            if !layer_of(home).is_some_and(|layer| may_use(user, layer)) {
                faults.push(format!("{module} uses {home}"));
            } else if WITHOUT_CIRCLES.contains(&user) && leads_to(home, module, user) {
                faults.push(format!("{module} uses {home}, which leads back to it"));
            }
        }
    }
    faults
}

#[test]
fn imports_point_one_way() {
    let mut modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src"), "");
    assert_eq!(faults(&modules), [""; 0]);

    let planted = [
        ("othello::rules::planted", "use crate::{Game as G, othello::{Square, Solver}};"),
        ("records::hen", "use super::egg::Egg;"),
        ("records::egg", "use crate::records::hen; hen::lay();"),
    ];
    modules.extend(planted.map(|(module, code)| (module.to_owned(), code.to_owned())));
    let expected = [
        "othello::rules::planted uses engine::solver",
        "records::egg uses records::hen, which leads back to it",
        "records::hen uses records::egg, which leads back to it",
    ];
    assert_eq!(faults(&modules), expected);
}

/// Cargo doesn't look for tests here by itself, so one that no manifest lists would never run.
#[test]
fn every_test_file_is_listed_in_a_manifest() {
    let manifests = [include_str!("../Cargo.toml"), include_str!("Cargo.toml")].concat();
    for entry in fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|end| end == "rs") || path.join("main.rs").exists() {
            let name = path.file_stem().unwrap();
            let listed = format!("name = {name:?}");
            assert!(manifests.lines().any(|line| line == listed), "{name:?} is not listed");
        }
    }
}
