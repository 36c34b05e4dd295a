//! Turns the folders under `languages/` into Rust, so that no process parses a word list, and a message that is used
//! with other variables than it has does not compile. `docs/languages.md` describes the files.

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One way to say some senses: `at_or_to hour_article = alle >NUMBER`.
struct Line {
    section: String,
    senses: String,
    said: String,
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let folders = fs::read_dir("languages")?.filter_map(|entry| Some(entry.ok()?.path()).filter(|path| path.is_dir()));
    let mut folders: Vec<_> = folders.collect();
    folders.sort_by_key(|folder| (!folder.ends_with("en"), folder.clone()));
    let out = env::var("OUT_DIR")?;
    let write = |name: &str, code: String| fs::write(Path::new(&out).join(name), code);
    let languages = folders.iter().map(|folder| language(folder)).collect::<Result<Vec<_>>>()?;
    write("languages.rs", format!("[{}]", languages.join(",\n")))?;
    write("english.rs", english(&lines(&folders[0])?)?)?;
    Ok(write("messages.rs", messages(&fs::read_to_string(folders[0].join("replies.ftl"))?)?)?)
}

fn lines(folder: &Path) -> Result<Vec<Line>> {
    let (file, mut section, mut lines) = (folder.join("words.txt"), "", Vec::new());
    let text = fs::read_to_string(&file)?;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with('[') {
            section = line.trim_matches(['[', ']']);
            continue;
        }
        let (senses, list) = line.split_once(" = ").ok_or_else(|| format!("{}: no = in {line:?}", file.display()))?;
        let line = |said: String| Line { section: section.into(), senses: senses.into(), said: said.trim().into() };
        lines.extend(list.split(',').flat_map(spelled_out).map(line));
    }
    Ok(lines)
}

/// Each reading of `erst(e|en)`, innermost brackets first.
fn spelled_out(pattern: &str) -> Vec<String> {
    let brackets = pattern.split_once(')').and_then(|(head, tail)| Some((head.rsplit_once('(')?, tail)));
    let Some(((head, choices), tail)) = brackets else { return vec![pattern.into()] };
    let all: BTreeSet<_> =
        choices.split('|').flat_map(|choice| spelled_out(&format!("{head}{choice}{tail}"))).collect();
    all.into_iter().collect()
}

fn folded(word: &str) -> String {
    word.nfd().filter(|&character| !is_combining_mark(character)).collect()
}

/// A `Definition`, with its entries in the order of their first words.
fn language(folder: &Path) -> Result<String> {
    let (settings, lines): (Vec<_>, Vec<_>) = lines(folder)?.into_iter().partition(|line| line.section == "language");
    let setting = |name: &str| settings.iter().find(|line| line.senses == name).map_or("", |line| &line.said);
    let code = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut entries: Vec<_> = lines.iter().filter(|_| code != "en").map(entry).collect();
    entries.sort_by(|one, other| one.0.cmp(&other.0));
    let entries: Vec<_> = entries.into_iter().map(|(_, code)| code).collect();
    let text = |name: &str| fs::read_to_string(folder.join(name));
    Ok(format!(
        "Definition {{ code: {code:?}, iso: {:?}, locale: chrono::Locale::{}, has_24_hours: {}, day_first: {}, has_compounds: {}, replies: {:?}, \
         examples: {:?}, entries: &[{}] }}",
        setting("iso"),
        setting("locale"),
        setting("clock") == "24",
        setting("dates") == "day first",
        setting("compounds") == "yes",
        text("replies.ftl")?,
        text("examples.txt")?,
        entries.join(",\n"),
    ))
}

/// An `Entry`, after its first word.
fn entry(Line { section, senses, said }: &Line) -> (String, String) {
    let (said, particle) = said.split_once(" ... ").unwrap_or((said, ""));
    let beside = |side: char| said.split(' ').find_map(|word| word.strip_prefix(side)).unwrap_or_default();
    let own: Vec<_> = said.split(' ').filter(|word| !word.starts_with(['<', '>'])).collect();
    let words = own.iter().flat_map(|word| word.split(['-', '\'', '.'])).filter(|word| !word.is_empty());
    let words: Vec<_> = words.collect();
    let code = format!(
        "Entry {{ words: &{:?}, spelled: {:?}, senses: {senses:?}, after: {:?}, before: {:?}, particle: {:?}, \
         takes_a_dot: {}, names_things: {} }}",
        Vec::from_iter(words.iter().map(|word| folded(word))),
        words[0],
        beside('<'),
        beside('>'),
        folded(particle),
        own.last().is_some_and(|word| word.ends_with('.')),
        ["nouns", "small words"].contains(&section.as_str()),
    );
    (folded(words[0]), code)
}

/// For each section, a function from a word to its sense. English is on the fast path, where a `match` beats a search.
fn english(lines: &[Line]) -> Result<String> {
    let mut code = String::new();
    for section in lines.chunk_by(|one, next| one.section == next.section).skip(1) {
        let (pairs, words): (Vec<_>, Vec<_>) = section.iter().partition(|line| line.said.contains(' '));
        let name = &section[0].section;
        let arms: String = words.iter().map(|line| format!("{:?} => {:?},", line.said, line.senses)).collect();
        let gives = "Option<&'static str>";
        writeln!(code, "pub fn {name}(word: &str) -> {gives} {{ Some(match word {{ {arms} _ => return None }}) }}")?;
        let arm = |line: &&Line| Some(format!("{:?} => {:?},", line.said.split_once(' ')?, line.senses));
        if let Some(arms) = pairs.iter().map(arm).collect::<Option<String>>().filter(|arms| !arms.is_empty()) {
            let body = format!("Some(match (word, next) {{ {arms} _ => return None }})");
            writeln!(code, "pub fn {name}_of_two_words(word: &str, next: &str) -> {gives} {{ {body} }}")?;
        }
    }
    Ok(code)
}

/// For each message, a struct with a field for each of its variables.
fn messages(replies: &str) -> Result<String> {
    let mut messages: Vec<(&str, BTreeSet<&str>)> = Vec::new();
    for line in replies.lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, _)) = line.split_once(" =").filter(|_| line.starts_with(char::is_alphabetic)) {
            messages.push((name, BTreeSet::new()));
        }
        let variables = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next());
        messages.last_mut().into_iter().zip([variables]).for_each(|((_, own), variables)| own.extend(variables));
    }
    let mut code = String::new();
    for (name, variables) in messages {
        let fields: String = variables.iter().map(|variable| format!("pub {variable}: (),")).collect();
        writeln!(code, "pub struct {name} {{ {fields} }}")?;
    }
    Ok(code)
}
