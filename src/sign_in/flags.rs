//! The flags that name an app's sign-in provider.

use clap::ArgGroup;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Sign-in")]
#[command(group(ArgGroup::new("jwt").args(["jwt_keys", "jwt_secret"]).requires_all(["jwt_issuer", "jwt_audience"])))]
pub struct SignInFlags {
    /// The provider's public keys, as a JWKS: its URL, or a file
    #[arg(long, env = "INAROW_JWT_KEYS", value_name = "URL|FILE", hide_env_values = true)]
    pub(super) jwt_keys: Option<String>,

    /// In place of --jwt-keys, the secret of HS256 tokens, of at least 32 bytes
    #[arg(
        long,
        env = "INAROW_JWT_SECRET",
        value_name = "SECRET",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    pub(super) jwt_secret: Option<String>,

    /// The `iss` that a token must have. Repeat it, or use commas, to allow several
    #[arg(long, env = "INAROW_JWT_ISSUER", value_name = "ISSUER", requires = "jwt")]
    pub(super) jwt_issuer: Vec<String>,

    /// The `aud` that a token must have, alone or in a list. Repeat it, or use commas, to allow several
    #[arg(long, env = "INAROW_JWT_AUDIENCE", value_name = "AUDIENCE", requires = "jwt")]
    pub(super) jwt_audience: Vec<String>,
}
