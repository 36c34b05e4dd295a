//! Every setting, declared once for flags, the environment and the TOML file.

use std::path::PathBuf;

use clap::{Args, builder::BoolishValueParser};
use serde::Deserialize;

use crate::{Language, read::Reader};

/// Declares [`Options`]. A switch takes `--name` or `--name=false`, so that a flag can overrule the file either way.
macro_rules! options {
    (
        values { $($(#[$value_meta:meta])* $value:ident: $type:ident $(<$item:ident>)?,)* }
        switches { $($(#[$switch_meta:meta])* $switch:ident,)* }
        secrets { $($secret:ident = $variable:literal,)* }
    ) => {
        #[derive(Clone, Default, Args, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Options {
            $(
                $(#[$value_meta])*
                #[arg(global = true, hide_env_values = true)]
                pub $value: Option<$type $(<$item>)?>,
            )*
            $(
                $(#[$switch_meta])*
                #[arg(global = true, hide_env_values = true, hide_possible_values = true, value_name = "BOOL")]
                #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
                #[arg(value_parser = BoolishValueParser::new())]
                pub $switch: Option<bool>,
            )*
            // These have no flag, because other users can read a command line.
            $(
                #[arg(skip = std::env::var($variable).ok())]
                pub $secret: Option<String>,
            )*
        }

        impl Options {
            /// These options, with the unset ones taken from `file`.
            pub(super) fn or(self, file: Self) -> Self {
                Self {
                    $($value: self.$value.or(file.$value),)*
                    $($switch: self.$switch.or(file.$switch),)*
                    $($secret: self.$secret.or(file.$secret),)*
                }
            }
        }
    };
}

options! {
    values {
        /// The calendar: an .ics file, a vdir folder, a CalDAV address, google:[ID] or microsoft:[ID]
        #[arg(long, env = "CALAGENT_CALENDAR", value_name = "FILE|FOLDER|URL")]
        calendar: String,
        /// The present, in place of the clock
        #[arg(long, env = "CALAGENT_NOW", value_name = "RFC3339")]
        now: String,
        /// The time zone, such as Europe/Lisbon [default: this machine's]
        #[arg(long, env = "CALAGENT_TIMEZONE", value_name = "ZONE")]
        timezone: String,
        /// The language of every reply: en, de, es, fr, it or pt [default: each message's own]
#[arg(long, env = "CALAGENT_LANGUAGE", value_name = "CODE")]
language: Language,
/// Who reads the command: the built-in grammar, the model, or the first and then the second [default: auto]
        #[arg(long, env = "CALAGENT_READER", value_name = "auto|direct|model")]
        reader: Reader,
        /// The model [default: qwen3:4b-instruct]
        #[arg(long, env = "CALAGENT_MODEL", value_name = "NAME")]
        model: String,
        /// An OpenAI-compatible server, in place of Ollama; the key of either is in CALAGENT_MODEL_KEY
        #[arg(long, env = "CALAGENT_MODEL_URL", value_name = "URL")]
        model_url: String,
        /// A file of instructions and examples for the model; `calagent prompt` prints the built-in one
        #[arg(long, env = "CALAGENT_PROMPT", value_name = "FILE", hide_short_help = true)]
        prompt: PathBuf,
        /// How long one model call may take [default: 10]
        #[arg(long, env = "CALAGENT_TIMEOUT", value_name = "SECONDS")]
        timeout: f64,
        /// A folder of notes for briefs to search
        #[arg(long, env = "CALAGENT_NOTES", value_name = "FOLDER")]
        notes: PathBuf,
        /// A SearXNG server through which briefs search the web
        #[arg(long, env = "CALAGENT_SEARXNG", value_name = "URL", hide_short_help = true)]
        searxng: String,
        /// A private or loopback host whose pages briefs may read; give it once for each
        #[arg(long, env = "CALAGENT_ALLOW_FETCH", value_name = "HOST", value_delimiter = ',', hide_short_help = true)]
        allow_fetch: Vec<String>,
        /// The most steps that a brief or task may take [default: 15]
        #[arg(long, env = "CALAGENT_MAX_STEPS", value_name = "NUMBER", hide_short_help = true)]
        max_steps: usize,
        /// The most that a brief or task may cost [default: 1]
        #[arg(long, env = "CALAGENT_MAX_COST", value_name = "DOLLARS", hide_short_help = true)]
        max_cost: f64,
        /// What a million tokens cost [default: 0]
        #[arg(long, env = "CALAGENT_TOKEN_PRICE", value_name = "DOLLARS", hide_short_help = true)]
        token_price: f64,
        /// How long a brief or task may take [default: 300]
        #[arg(long, env = "CALAGENT_DEADLINE", value_name = "SECONDS", hide_short_help = true)]
        deadline: f64,
        /// The Ollama server [default: 127.0.0.1:11434]
        #[arg(long, env = "OLLAMA_HOST", value_name = "ADDRESS", hide_short_help = true)]
        ollama_host: String,
        /// A calendar whose events count as busy time and are never changed; give it once for each
        #[arg(long, env = "CALAGENT_READ_ONLY", value_name = "FILE|FOLDER|URL", hide_short_help = true)]
        read_only: Vec<String>,
        /// A further calendar that commands can name and change; give it once for each
        #[arg(long, env = "CALAGENT_OTHER_CALENDAR", value_name = "NAME=LOCATION", hide_short_help = true)]
        other_calendar: Vec<String>,
        /// Someone else's calendar, of which only the busy times are used; give it once for each
        #[arg(long, env = "CALAGENT_COLLEAGUE", value_name = "NAME=LOCATION", hide_short_help = true)]
        colleague: Vec<String>,
        /// A colleague's working hours, zone or both, as in "Raj=10:00-19:00 Asia/Kolkata"
        #[arg(long, env = "CALAGENT_COLLEAGUE_HOURS", value_name = "NAME=HOURS ZONE", hide_short_help = true)]
        colleague_hours: Vec<String>,
        /// The mail server for invitations and answers that no calendar server sends; its password is in CALAGENT_SMTP_PASSWORD
        #[arg(long, env = "CALAGENT_SMTP", value_name = "smtp[s]://USER@HOST:PORT", hide_short_help = true)]
        smtp: String,
        /// A shell command that prints the mail server's password
        #[arg(long, env = "CALAGENT_SMTP_PASSWORD_COMMAND", value_name = "COMMAND", hide_short_help = true)]
        smtp_password_command: String,
        /// The root of Google's or Microsoft's API, in place of the usual one
        #[arg(long, env = "CALAGENT_API_URL", value_name = "URL", hide_short_help = true)]
        api_url: String,
        /// The OAuth client for `login`; Google's also has a secret, in CALAGENT_CLIENT_SECRET
        #[arg(long, env = "CALAGENT_CLIENT_ID", value_name = "ID", hide_short_help = true)]
        client_id: String,
        /// The Microsoft directory for `login` [default: common]
        #[arg(long, env = "CALAGENT_TENANT", value_name = "ID", hide_short_help = true)]
        tenant: String,
        /// Whose calendar this is, so that an assistant can say "does Dana have anything on Thursday"
        #[arg(long, env = "CALAGENT_NAME", value_name = "FULL NAME", hide_short_help = true)]
        name: String,
        /// A vCard file or folder in which names find their addresses
        #[arg(long, env = "CALAGENT_CONTACTS", value_name = "FILE|FOLDER", hide_short_help = true)]
        contacts: PathBuf,
        /// Your mail addresses, with commas between them: they tell which meetings you organize
        #[arg(long, env = "CALAGENT_ADDRESS", value_name = "ADDRESS", hide_short_help = true)]
        address: String,
        /// When free time is offered [default: 09:00-18:00]
        #[arg(long, env = "CALAGENT_WORKING_HOURS", value_name = "HH:MM-HH:MM", hide_short_help = true)]
        working_hours: String,
        /// The length of a new event when the words give none [default: 60]
        #[arg(long, env = "CALAGENT_DEFAULT_MINUTES", value_name = "MINUTES", hide_short_help = true)]
        default_minutes: u32,
        /// The name of the calendar to use, where a CalDAV account has several
        #[arg(long, env = "CALAGENT_CALDAV_CALENDAR", value_name = "NAME", hide_short_help = true)]
        caldav_calendar: String,
        /// The CalDAV user, whose password is in CALAGENT_CALDAV_PASSWORD
        #[arg(long, env = "CALAGENT_CALDAV_USER", value_name = "NAME", hide_short_help = true)]
        caldav_user: String,
        /// A shell command that prints the CalDAV password or, if there is no user, a bearer token
        #[arg(long, env = "CALAGENT_CALDAV_PASSWORD_COMMAND", value_name = "COMMAND", hide_short_help = true)]
        caldav_password_command: String,
        /// A PEM file with the certificate authority of a CalDAV server that has its own
        #[arg(long, env = "CALAGENT_CALDAV_CA_FILE", value_name = "FILE", hide_short_help = true)]
        caldav_ca_file: PathBuf,
        /// Where escalations are posted, signed with CALAGENT_WEBHOOK_SECRET
        #[arg(long, env = "CALAGENT_WEBHOOK", value_name = "URL", hide_short_help = true)]
        webhook: String,
        /// Where history, keys, conversations and escalations are kept: an SQLite file or a postgres:// URL
        #[arg(long, env = "CALAGENT_STATE", value_name = "FILE|URL", hide_short_help = true)]
        state: String,
        /// Whose history, conversations and escalations these are [default: default]
        #[arg(long, env = "CALAGENT_USER", value_name = "NAME", hide_short_help = true)]
        user: String,
        /// Continue this conversation, so that a later run can answer a question or say "move it to 4"
        #[arg(long, env = "CALAGENT_CONVERSATION", value_name = "NAME", hide_short_help = true)]
        conversation: String,
        /// Name this request, so that running it again gives the same reply and changes nothing
        #[arg(long, value_name = "KEY", hide_short_help = true)]
        #[serde(skip)]
        idempotency_key: String,
        /// The settings file [default: config.toml in the configuration folder]
        #[arg(long, env = "CALAGENT_CONFIG", value_name = "FILE", hide_short_help = true)]
        #[serde(skip)]
        config: PathBuf,
        /// How much to log on stderr: off, error, warn, info or debug [default: warn]
        #[arg(long, env = "CALAGENT_LOG", value_name = "LEVEL", hide_short_help = true)]
        log: String,
    }
    switches {
        /// Print JSON
        #[arg(long, env = "CALAGENT_JSON")]
        json,
        /// Say what would happen, and write nothing
        #[arg(long, env = "CALAGENT_DRY_RUN")]
        dry_run,
        /// Confirm a clash, a change to several events or a series, an import and mail to guests, but never a guess
        #[arg(long, short, env = "CALAGENT_YES")]
        yes,
        /// Show what each stage made of the command
        #[arg(long, env = "CALAGENT_EXPLAIN")]
        explain,
        /// Read 4/5 as the 4th of May [default: the custom of the language, or for English of the zone]
        #[arg(long, env = "CALAGENT_DAY_FIRST", hide_short_help = true)]
        day_first,
    }
    secrets {
        access_token = "CALAGENT_ACCESS_TOKEN",
        client_secret = "CALAGENT_CLIENT_SECRET",
        caldav_password = "CALAGENT_CALDAV_PASSWORD",
        caldav_token = "CALAGENT_CALDAV_TOKEN",
        model_key = "CALAGENT_MODEL_KEY",
        smtp_password = "CALAGENT_SMTP_PASSWORD",
        token = "CALAGENT_TOKEN",
        webhook_secret = "CALAGENT_WEBHOOK_SECRET",
    }
}
