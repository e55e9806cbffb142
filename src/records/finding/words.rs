//! Matches names as people type them to names as files have them.

/// The letters from U+00E0 to U+017F without their accents. A dot marks one that has no plain form,
/// or a form of two letters.
const UNACCENTED: &[u8; 160] = b"aaaaaa.ceeeeiiiidnooooo.ouuuuy.y\
    aaaaaaccccccccddddeeeeeeeeeegggg\
    gggghhhhiiiiiiiiii..jjkkklllllll\
    lllnnnnnnnnnoooooo..rrrrrrssssss\
    ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
/// The least length of a word that WTHOR has cut short. A shorter one would match too many names.
const SHORTEST_CUT_WORD: usize = 4;

/// Returns `text` in lower case and without accents, since WTHOR has none. It works a letter at a
/// time, so that a part of a name folds the same way as the whole.
fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase) {
        let plain = (letter as usize).checked_sub(0xe0).and_then(|index| UNACCENTED.get(index));
        match (letter, plain) {
            ('\u{300}'..='\u{36f}', _) => {}
            ('æ', _) => folded += "ae",
            ('œ', _) => folded += "oe",
            ('þ', _) => folded += "th",
            ('ĳ', _) => folded += "ij",
            ('ș', _) => folded.push('s'),
            ('ț', _) => folded.push('t'),
            ('’', _) => folded.push('\''),
            (_, Some(&plain)) if plain != b'.' => folded.push(plain.into()),
            _ => folded.push(letter),
        }
    }
    folded
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == '-').filter(|word| !word.is_empty())
}

/// What is looked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of(text: &str) -> Self {
        let text = folded(text);
        let mut found = Vec::from_iter(words(&text).map(str::to_owned));
        // Text without a word, such as a dash, is looked for as it is.
        found.extend((found.is_empty() && !text.trim().is_empty()).then(|| text.trim().to_owned()));
        Self(found)
    }

    /// A name of just `cut_at` letters may have lost the end of its last word.
    pub(super) fn are_in(&self, name: Option<&str>, cut_at: usize) -> bool {
        let Some(name) = name.filter(|_| !self.0.is_empty()) else { return self.0.is_empty() };
        let is_cut = name.chars().count() == cut_at;
        let name = folded(name);
        let mut missing = self.0.iter().filter(|word| !name.contains(*word));
        let Some(word) = missing.next() else { return true };
        let stump = words(&name).next_back().filter(|_| is_cut);
        let is_its_stump = |stump: &str| {
            word.starts_with(stump) && (self.0.len() > 1 || stump.len() >= SHORTEST_CUT_WORD)
        };
        // In `Jean-Pierre`, the words after the one that was cut are lost too.
        let lost = self.0.iter().skip_while(|&other| other != word).skip(1);
        stump.is_some_and(is_its_stump) && missing.all(|other| lost.clone().next() == Some(other))
    }
}
