//! A value of `--cors-origin`.

use std::str::FromStr;

use axum::http::Uri;
use reqwest::Url;

#[derive(Clone, Debug, PartialEq)]
pub enum AllowedOrigin {
    Any,
    /// As a browser spells it.
    Exact(String),
    /// What comes before and after the `*` of `https://*.example.com`.
    Subdomains(String, String),
    /// No browser sends it. It is only warned of, since it has always been accepted.
    Impossible(String),
}

impl AllowedOrigin {
    pub fn matches(&self, sent: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exact(origin) => sent == origin,
            Self::Subdomains(scheme, domain) => {
                let is_label = |label: &str| !label.is_empty() && !label.contains([':', '/', '@']);
                let labels = sent.strip_prefix(scheme).and_then(|rest| rest.strip_suffix(domain));
                labels.is_some_and(|labels| labels.split('.').all(is_label))
            }
            Self::Impossible(_) => false,
        }
    }

    pub fn impossible(&self) -> Option<&str> {
        if let Self::Impossible(text) = self { Some(text) } else { None }
    }
}

impl FromStr for AllowedOrigin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        if text == "any" || text == "*" {
            return Ok(Self::Any);
        }
        let is_origin = |uri: Uri| {
            uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/")
        };
        if !text.parse().is_ok_and(is_origin) {
            return Err("an origin is a scheme and a host, such as https://example.com");
        }
        // A URL is written out as browsers write it, and so without its scheme's own port.
        let url = Url::parse(&text).ok().filter(|url| {
            url.username().is_empty()
                && url.fragment().is_none()
                && !["ws", "wss", "ftp", "file"].contains(&url.scheme())
        });
        let Some(url) = url else { return Ok(Self::Impossible(text)) };
        let origin = url.as_str().trim_end_matches('/');
        Ok(match origin.split_once('*') {
            None => Self::Exact(origin.into()),
            Some((scheme, domain))
                if scheme.ends_with("://") && domain.starts_with('.') && !domain.contains('*') =>
            {
                Self::Subdomains(scheme.into(), domain.into())
            }
            Some(_) => Self::Impossible(text),
        })
    }
}
