//! `calagent login`, `logout` and `calendars`.

use std::{fs, net::Ipv4Addr, process::ExitCode};

use tokio::net::TcpListener;
use url::Url;

use super::{
    output::{self, inert},
    prompt::{Prompt, attended},
    redirect,
};
use crate::{
    Outcome, Result, Status,
    calendar::{
        self, Listed, OpenOptions,
        login::{Client, Password, Service},
    },
    config::{self, Settings},
    error::usage,
    net,
};

const GOOGLE_GUIDE: &str = "Google wants each user of an open-source program to have a client of their own. It is free:
  1. At https://console.cloud.google.com, create a project, and enable the Google Calendar API in it.
  2. Under Google Auth Platform, choose the audience External, and then Publish app. Otherwise a login lasts 7 days.
  3. Under Clients, create one of the type Desktop app, and copy its id and its secret.
Google will warn that it has not verified the app. It is your own, so go on.";
const MICROSOFT_GUIDE: &str = "Microsoft wants each program to be registered. It is free:
  1. At https://entra.microsoft.com, open App registrations, and then New registration.
  2. Allow accounts in any directory and personal accounts, or else give your directory as --tenant.
  3. Add the redirect URI http://localhost, for the platform Public client/native, and copy the Application (client) ID.
At work, an administrator may have to agree to Calendars.ReadWrite.";

#[derive(clap::Args)]
pub struct Args {
    /// google, microsoft, or the address of a CalDAV server
    #[arg(value_name = "google|microsoft|URL")]
    account: String,
    /// The calendar to use, by its name [default: ask, or take the main one]
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    /// Where to agree, in place of the provider's usual address
    #[arg(long, value_name = "URL", requires = "token_url")]
    authorize_url: Option<String>,
    /// Where tokens come from, likewise
    #[arg(long, value_name = "URL", requires = "authorize_url")]
    token_url: Option<String>,
}

/// The location of an account's main calendar.
fn location(account: &str) -> String {
    Service::named(account).map_or_else(|| account.to_owned(), |service| format!("{}:", service.name()))
}

pub async fn login(settings: &Settings, args: &Args) -> Result<ExitCode> {
    if settings.dry_run() {
        return Err(usage("a login has no dry run"));
    }
    let location = location(&args.account);
    let settings = &settings.with_calendar(&location);
    let mut options = settings.open_options(&location);
    let password = match Service::of(&location) {
        Some((service, _)) => {
            authorize(settings, service, args).await?;
            options.token = None;
            None
        }
        None => Some(password(settings, &location, &mut options).await?),
    };
    let chosen =
        pick(settings, calendar::open(&location, &options)?.of_the_account().await?, args.pick.as_deref()).await?;
    let mut keys = vec![("calendar", Some(&*chosen.location)), ("caldav_calendar", None)];
    if let Some(password) = &password {
        settings
            .logins()
            .keep_password(&chosen.location.parse().map_err(|_| usage("the calendar has no address"))?, password)?;
        // Those in the file were for the server that it named, and would now go to this one.
        keys.extend([("caldav_user", Some(&*password.user)), ("caldav_password", None), ("caldav_token", None)]);
        keys.push(("caldav_password_command", None));
    }
    let ca_file = options.ca_file.and_then(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    keys.extend(ca_file.as_deref().map(|path| ("caldav_ca_file", Some(path))));
    config::write_settings(&settings.file, &keys)?;
    let message = format!("Logged in. Your calendar is {:?}, as {} now says.", chosen.name, settings.file.display());
    Ok(output::report(&Outcome::new(Status::Done, message), settings.json()))
}

/// What the settings give, or else the user types. `missing` says how a script gives it.
async fn given_or_asked(
    settings: &Settings,
    given: Option<String>,
    question: &str,
    is_secret: bool,
    missing: &str,
) -> Result<String> {
    let answer = match given {
        None if attended(settings) && is_secret => {
            let terminal = console::Term::stderr();
            terminal.write_str(question).and_then(|()| terminal.read_secure_line()).ok()
        }
        None if attended(settings) => Prompt::default().line(question).await?,
        given => given,
    };
    answer.filter(|answer| !answer.trim().is_empty()).ok_or_else(|| usage(missing))
}

async fn client(settings: &Settings, service: Service) -> Result<Client> {
    let options = &settings.options;
    if options.client_id.is_none() {
        if let Some(last) = settings.logins().client(service) {
            return Ok(last);
        }
        output::note(if service == Service::Google { GOOGLE_GUIDE } else { MICROSOFT_GUIDE });
    }
    let id = given_or_asked(
        settings,
        options.client_id.clone(),
        "Client id: ",
        false,
        "give the client's id in --client-id",
    )
    .await?;
    let secret = match (service, options.client_secret.clone()) {
        (Service::Microsoft, secret) => secret,
        (_, secret) => Some(
            given_or_asked(
                settings,
                secret,
                "Client secret: ",
                true,
                "give the client's secret in CALAGENT_CLIENT_SECRET",
            )
            .await?,
        ),
    };
    Ok(Client::new(
        service,
        id.trim().into(),
        secret.map(|secret| secret.trim().into()),
        options.tenant.as_deref().unwrap_or("common"),
    ))
}

async fn authorize(settings: &Settings, service: Service, args: &Args) -> Result<()> {
    let mut client = client(settings, service).await?;
    if let Some(addresses) = args.authorize_url.clone().zip(args.token_url.clone()) {
        (client.authorize_url, client.token_url) = addresses;
    }
    let deaf = |cause| usage(format!("cannot listen for the browser: {cause}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(deaf)?;
    let pending = client.begin(service, listener.local_addr().map_err(deaf)?.port())?;
    output::note(format!("Open this in a browser on this machine:\n{}", pending.url));
    let code = redirect::code(&listener, &pending.state).await?;
    settings.logins().finish(pending, code).await
}

/// Completes `options` with the account's name and password.
async fn password(settings: &Settings, location: &str, options: &mut OpenOptions) -> Result<Password> {
    let url = Url::parse(location).ok().filter(|url| url.has_host() && url.username().is_empty());
    url.ok_or_else(|| {
        usage("log in to google, microsoft, or an address such as https://dav.example.org/ with no name in it")
    })?;
    let user =
        given_or_asked(settings, options.user.clone(), "User: ", false, "give the account's name in --caldav-user")
            .await?;
    let given = net::password("CalDAV", options.password.as_deref(), options.password_command.as_deref()).await?;
    let password = given_or_asked(
        settings,
        given,
        "Password (for iCloud and many others, an app password): ",
        true,
        "give the password in CALAGENT_CALDAV_PASSWORD",
    )
    .await?;
    (options.user, options.password, options.token) = (Some(user.clone()), Some(password.clone()), None);
    Ok(Password { user, password })
}

async fn pick(settings: &Settings, mut all: Vec<Listed>, wanted: Option<&str>) -> Result<Listed> {
    all.retain(|calendar| calendar.is_writable);
    let mut wanted = wanted.map(String::from);
    if wanted.is_none() && all.len() > 1 && attended(settings) {
        (1..).zip(&all).for_each(|(number, calendar)| output::line(format!("  {number}. {}", inert(&calendar.name))));
        wanted = Prompt::default().line("Which calendar? ").await?.filter(|answer| !answer.trim().is_empty());
    }
    let is_meant = |(number, calendar): &(usize, &Listed)| match wanted.as_deref().map(str::trim) {
        Some(wanted) => calendar.name.to_lowercase() == wanted.to_lowercase() || wanted == number.to_string(),
        None => calendar.is_default || all.len() == 1,
    };
    let names = || Vec::from_iter(all.iter().map(|calendar| format!("{:?}", calendar.name))).join(", ");
    let found = (1..).zip(&all).find(is_meant).map(|(_, calendar)| calendar.clone());
    found.ok_or_else(|| {
        usage(if all.is_empty() {
            "the account has no calendar that you may change".into()
        } else {
            format!("name one of {} in --pick", names())
        })
    })
}

pub fn logout(settings: &Settings, account: Option<&str>) -> Result<ExitCode> {
    if settings.dry_run() {
        return Err(usage("a logout has no dry run"));
    }
    let had_one = settings.logins().forget(&account.map_or_else(|| settings.calendar(), location))?;
    let cache = settings.cache();
    if cache.exists() {
        fs::remove_dir_all(&cache).map_err(|cause| crate::files::cannot("remove", &cache, cause))?;
    }
    let outcome = match had_one {
        true => Outcome::new(
            Status::Done,
            "Logged out. To end the access for good, also remove it in the account's security settings.",
        ),
        false => Outcome::new(Status::Answered, "There was no login to forget."),
    };
    Ok(output::report(&outcome, settings.json()))
}

pub async fn calendars(settings: &Settings) -> Result<ExitCode> {
    let location = settings.calendar();
    let all = calendar::open(&location, &settings.open_options(&location))?.of_the_account().await?;
    if settings.json() {
        output::json(&all);
        return Ok(ExitCode::SUCCESS);
    }
    for Listed { name, location, is_writable, .. } in &all {
        output::line(inert(&format!("{name}  {location}{}", if *is_writable { "" } else { "  (read-only)" })));
    }
    Ok(ExitCode::SUCCESS)
}
