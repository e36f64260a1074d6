//! The flags that turn webhooks on.

use strum::VariantArray;

use super::Milestone;
use crate::notation::Word;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Webhooks")]
pub struct WebhookFlags {
    /// Where to post the events of seated games
    // This and the secret are checked later, since clap would print a faulty value.
    #[arg(
        long,
        env = "INAROW_WEBHOOK_URL",
        value_name = "URL",
        hide_env_values = true,
        requires = "webhook_secret"
    )]
    pub(super) webhook_url: Option<String>,

    /// The secret that signs them: `whsec_` and at least 24 random bytes in base 64. Repeat it, or use commas, to sign with each
    #[arg(
        long,
        env = "INAROW_WEBHOOK_SECRET",
        value_name = "SECRET",
        hide_env_values = true,
        value_delimiter = ',',
        requires = "webhook_url"
    )]
    pub(super) webhook_secret: Vec<String>,

    /// Which of game.started, game.turn, game.ended, game.challenge, game.offer, user.erased, tournament.round and tournament.finished are sent. Use commas
    #[arg(
        long,
        env = "INAROW_WEBHOOK_EVENTS",
        value_name = "EVENTS",
        default_value = "game.started,game.ended"
    )]
    #[arg(value_delimiter = ',', value_parser = milestone, requires = "webhook_url")]
    webhook_events: Vec<Milestone>,
}

impl WebhookFlags {
    /// The milestones for which a webhook is stored.
    pub fn wanted(&self) -> Vec<Milestone> {
        let is_wanted = |milestone: &Milestone| {
            self.webhook_url.is_some() && self.webhook_events.contains(milestone)
        };
        Milestone::VARIANTS.iter().copied().filter(is_wanted).collect()
    }
}

fn milestone(text: &str) -> Result<Milestone, &'static str> {
    Word::find(text)
        .map(|word| word.0)
        .ok_or("the events are game.started, game.turn, game.ended, game.challenge, game.offer, user.erased, tournament.round and tournament.finished")
}
