//! Imports point down the table in `docs/architecture.md`.

use std::{collections::HashMap, fs, path::Path};

/// Each module's row, from the top.
fn rows() -> HashMap<&'static str, usize> {
    let table =
        include_str!("../../docs/architecture.md").split("## ").find(|part| part.starts_with("Layers")).unwrap();
    let cells = table.lines().filter_map(|line| line.split('|').nth(1));
    cells.enumerate().flat_map(|(row, cell)| cell.split('`').skip(1).step_by(2).map(move |name| (name, row))).collect()
}

/// The first name of each path that begins with `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        let starts = path.char_indices().map_while(|(at, character)| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            (depth > 0).then_some((depth == 1 && matches!(character, '{' | ',')).then_some(at + 1))
        });
        let name = |at: usize| path[at..].trim_start().split(|character: char| !character.is_alphanumeric()).next();
        names.extend(starts.flatten().chain([0]).filter_map(name));
    }
    names
}

#[test]
fn imports_are_found_in_every_form() {
    assert_eq!(
        imports("use crate::{\n  Error,\n  when::{Zone, cli},\n  read };\ncrate::http::f()"),
        ["Error", "when", "read", "", "http"]
    );
}

#[test]
fn no_module_imports_from_a_row_above_its_own() {
    let (rows, source) = (rows(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut faults = Vec::new();
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module =
            file.strip_prefix(&source).unwrap().iter().next().and_then(|first| Path::new(first).file_stem()?.to_str());
        let Some(module) = module.filter(|module| {
            file.extension().is_some_and(|ending| ending == "rs") && !matches!(*module, "lib" | "main")
        }) else {
            continue;
        };
        let own = rows.get(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        // The crate's root exports these three from `agent`.
        let origin = |name| if matches!(name, "Agent" | "AgentBuilder" | "Request") { "agent" } else { name };
        let above = imports(&code).into_iter().map(origin).filter(|name| rows.get(name).is_some_and(|row| row < own));
        faults.extend(above.map(|name| format!("{} imports {name}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
