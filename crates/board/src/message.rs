//! Text for a user, in which each front end words the names of settings its own way.

use std::fmt::{self, Display};

/// An option of a request, perhaps with a value: the command's `--headings both`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, in snake case.
    pub name: &'static str,
    /// The value that is meant, if a particular one is.
    pub value: Option<String>,
}

impl Setting {
    /// The option of this name.
    pub fn named(name: &'static str) -> Self {
        Self { name, value: None }
    }

    /// The option of this name, with this value.
    pub fn new(name: &'static str, value: impl Display) -> Self {
        Self { name, value: Some(value.to_string()) }
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{} = {value}`", self.name),
            None => write!(f, "`{}`", self.name),
        }
    }
}

/// How a front end writes a setting. [`Setting::to_string`](ToString::to_string) is the library's way.
pub type Wording = fn(&Setting) -> String;

/// One line of text that may name settings.
///
/// ```
/// use queens_board::{Message, Setting};
///
/// let message = Message::from("choose with ").and(Setting::named("sheet"));
/// assert_eq!(message.to_string(), "choose with `sheet`");
/// assert_eq!(message.worded(|setting| format!("--{}", setting.name)), "choose with --sheet");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each with the byte of the text before which it stands, in order.
    settings: Vec<(usize, Setting)>,
}

impl Message {
    /// This message, followed by text, a setting or another message.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        let (more, start) = (more.into(), self.text.len());
        self.settings.extend(more.settings.into_iter().map(|(at, setting)| (start + at, setting)));
        self.text += &more.text;
        self
    }

    /// The settings that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(|(_, setting)| setting)
    }

    /// The text, with its settings written this way.
    pub fn worded(&self, wording: Wording) -> String {
        let mut text = self.text.clone();
        for (at, setting) in self.settings.iter().rev() {
            text.insert_str(*at, &wording(setting));
        }
        text
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, settings: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self { text: String::new(), settings: vec![(0, setting)] }
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}

/// A number and its noun: "1 row", "2 rows".
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
