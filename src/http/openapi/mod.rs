//! The parts of the OpenAPI document that the derives cannot write.

mod portable;

use std::collections::{BTreeMap, BTreeSet};

pub use portable::to_yaml;
use utoipa::{
    Modify, OpenApi,
    openapi::{
        Content, Paths, Ref, RefOr, Response, ResponseBuilder,
        link::LinkBuilder,
        security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::error::{Code, MEDIA_TYPE, ProblemBody};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "inarow",
        description = "The referee for k-in-a-row games. Rows and columns count from 0, and row 0 is the top. \
            A body is read as JSON whatever its `Content-Type`. An unknown field is refused, a `null` one is absent, \
            and enum words are read in any letter case.",
    ),
    servers((url = "/")),
    // Generators demand a credential on any route that lists one, even an optional one.
    security((), ("api_key" = []), ("seat" = []), ("admin_key" = [])),
    tags(
        (name = "judging", description = "Verdicts without a game."),
        (name = "games", description = "Live games. With `Accept: text/plain`, a game is drawn for a terminal."),
        (name = "hosting", description = "Taking a seat, what only a seat can do, and deleting a game."),
        (name = "users", description = "Guests, quick match, a user's games and stream, and their account."),
        (name = "ratings", description = "Profiles, leaderboards, and rated games to watch."),
        (name = "tournaments", description = "Swiss and round-robin tournaments that run by themselves."),
        (name = "admin", description = "Moderation, with the admin key."),
        (name = "service", description = "For whoever runs the server."),
    ),
    components(schemas(ProblemBody)),
    modifiers(&Credentials),
)]
pub struct Document;

struct Credentials;

impl Modify for Credentials {
    fn modify(&self, document: &mut utoipa::openapi::OpenApi) {
        let key = ApiKeyValue::with_description(
            "X-API-Key",
            "Where the server has `--api-key`, it is needed for `/metrics`, the judging routes, and making games, tournaments or guests. A JWT stands in for it, except for `/metrics` and `/guests`.",
        );
        let components = document.components.get_or_insert_default();
        let mut seat = Http::new(HttpAuthScheme::Bearer);
        seat.description = Some(
            "A seat's token, a guest's token or a JWT, needed to change or delete a seated game."
                .into(),
        );
        components.add_security_scheme("seat", SecurityScheme::Http(seat));
        let admin = ApiKeyValue::with_description(
            "X-Admin-Key",
            "The server's `--admin-key`. It opens `/admin`, and stands in for the API key.",
        );
        components.add_security_scheme("admin_key", SecurityScheme::ApiKey(ApiKey::Header(admin)));
        components.add_security_scheme("api_key", SecurityScheme::ApiKey(ApiKey::Header(key)));
    }
}

/// Adds to a route's description the problems that it can answer with.
pub fn list_problems(paths: &mut Paths, codes: &[Code], has_game: bool) {
    let items = paths.paths.values_mut();
    for operation in items
        .flat_map(|item| [&mut item.get, &mut item.post, &mut item.put, &mut item.delete])
        .flatten()
    {
        operation.responses.responses.extend(problems(codes, has_game));
    }
}

/// Says that the id of a new game or tournament leads to each of its routes.
pub fn link_members(document: &mut utoipa::openapi::OpenApi, collection: &str) {
    let member = format!("{collection}/{{id}}");
    let paths = &mut document.paths.paths;
    let items = paths.iter().filter(|(path, _)| path.contains(&member)).map(|(_, item)| item);
    let operations = items.flat_map(|item| [&item.get, &item.post, &item.delete]).flatten();
    let names = Vec::from_iter(operations.filter_map(|operation| operation.operation_id.clone()));
    let creation = paths
        .get_mut(collection)
        .and_then(|item| item.post.as_mut()?.responses.responses.get_mut("201"));
    if let Some(RefOr::T(created)) = creation {
        for name in names {
            let link = LinkBuilder::new().operation_id(&name).parameter("id", "$response.body#/id");
            created.links.insert(name, link.build().into());
        }
    }
}

fn problems(codes: &[Code], has_game: bool) -> impl Iterator<Item = (String, RefOr<Response>)> {
    let mut by_status = BTreeMap::<_, BTreeSet<_>>::new();
    for code in codes {
        by_status.entry(code.status(has_game)).or_default().insert(code.name());
    }
    by_status.into_iter().map(|(status, names)| {
        let response = ResponseBuilder::new()
            .description(format!("`{}`", Vec::from_iter(names).join("`, `")))
            .content(MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))));
        (status.to_string(), response.into())
    })
}
