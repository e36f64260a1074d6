//! The parts of the OpenAPI document that the derives cannot write.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use axum::http::Method;

use utoipa::{
    Modify, OpenApi, PartialSchema, ToSchema,
    openapi::{
        ArrayBuilder, Content, ObjectBuilder, OneOfBuilder, Ref, RefOr, Response, ResponseBuilder,
        Schema, Type,
        link::LinkBuilder,
        schema::SchemaType,
        security::{
            ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme,
        },
    },
};
use utoipa_axum::router::UtoipaMethodRouter;

use super::{
    App, gate,
    problem::{self, Code, ProblemBody},
};
use crate::notation::{MoveList, WrittenBoard};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "inarow",
        description = "The referee for k-in-a-row games. Rows and columns count from 0, and row 0 is the top. \
            A body is read as JSON whatever its `Content-Type`. An unknown field is refused, a `null` one is absent, \
            and enum words are read in any letter case.",
    ),
    tags(
        (name = "judging", description = "Verdicts without a game."),
        (name = "games", description = "Live games. With `Accept: text/plain`, a game is drawn for a terminal."),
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
            "Needed only where the server has `--api-key`.",
        );
        let components = document.components.get_or_insert_default();
        components
            .add_security_scheme("seat", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
        components.add_security_scheme("api_key", SecurityScheme::ApiKey(ApiKey::Header(key)));
    }
}

/// Adds to a route's description the problems that it can answer with.
pub fn refusing(mut route: UtoipaMethodRouter<App>, codes: &[&[Code]]) -> UtoipaMethodRouter<App> {
    for (path, item) in &mut route.1.paths {
        let operations = [
            (Method::GET, &mut item.get),
            (Method::POST, &mut item.post),
            (Method::DELETE, &mut item.delete),
        ];
        for (method, operation) in operations {
            let Some(operation) = operation else { continue };
            let mut codes = codes.concat();
            codes.extend(gate::is_rate_limited(path).then_some(Code::RateLimited));
            if gate::needs_api_key(&method, path) {
                codes.push(Code::Unauthorized);
                operation.security = Some(optional("api_key"));
            }
            operation.responses.responses.extend(problems(&codes, path.contains("{id}")));
        }
    }
    route
}

/// Says that a new game's id leads to each route of a game.
pub fn link_games(document: &mut utoipa::openapi::OpenApi) {
    let paths = &mut document.paths.paths;
    let items = paths.iter().filter(|(path, _)| path.contains("{id}")).map(|(_, item)| item);
    let operations = items.flat_map(|item| [&item.get, &item.post, &item.delete]).flatten();
    let names = Vec::from_iter(operations.filter_map(|operation| operation.operation_id.clone()));
    let creation = paths
        .get_mut("/games")
        .and_then(|item| item.post.as_mut()?.responses.responses.get_mut("201"));
    if let Some(RefOr::T(created)) = creation {
        for name in names {
            let link = LinkBuilder::new().operation_id(&name).parameter("id", "$response.body#/id");
            created.links.insert(name, link.build().into());
        }
    }
}

fn optional(scheme: &str) -> Vec<SecurityRequirement> {
    vec![SecurityRequirement::default(), SecurityRequirement::new(scheme, [""; 0])]
}

fn problems(codes: &[Code], has_game: bool) -> impl Iterator<Item = (String, RefOr<Response>)> {
    let mut by_status = BTreeMap::<_, BTreeSet<_>>::new();
    for code in codes {
        by_status.entry(code.status(has_game)).or_default().insert(code.name());
    }
    by_status.into_iter().map(|(status, names)| {
        let response = ResponseBuilder::new()
            .description(format!("`{}`", Vec::from_iter(names).join("`, `")))
            .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))));
        (status.as_str().to_owned(), response.into())
    })
}

fn of_type(schema_type: impl Into<SchemaType>) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(schema_type.into())
}

impl PartialSchema for WrittenBoard {
    fn schema() -> RefOr<Schema> {
        let cell = of_type(SchemaType::from_iter([Type::Integer, Type::String, Type::Null]))
            .minimum(Some(0))
            .pattern(Some("^[XxOo ._-]?$"));
        let row = OneOfBuilder::new()
            .item(of_type(Type::String).pattern(Some("^[XxOo ._-]+$")))
            .item(ArrayBuilder::new().items(cell));
        ArrayBuilder::new()
            .description(Some(
                "Rows, top first, all spelled one way: strings such as `\"XO.\"`, arrays of players with 0 for \
                 empty, or arrays of one-character strings. Up to 1,000,000 cells, and 10,000 a side.",
            ))
            .items(row)
            .min_items(Some(1))
            .into()
    }
}

impl ToSchema for WrittenBoard {
    fn name() -> Cow<'static, str> {
        "Board".into()
    }
}

impl PartialSchema for MoveList {
    fn schema() -> RefOr<Schema> {
        let point =
            ArrayBuilder::new().items(of_type(Type::Integer)).min_items(Some(2)).max_items(Some(3));
        let entry = OneOfBuilder::new().item(point).item(of_type(Type::Integer));
        OneOfBuilder::new()
            .description(Some(
                "An array of `[row, col]`, `[row, col, player]` or, under gravity, columns. Or a string: column \
                 digits from 1 under gravity (`4453`), otherwise points with row 1 at the bottom (`h8i9`).",
            ))
            .item(ArrayBuilder::new().items(entry))
            .item(of_type(Type::String))
            .into()
    }
}

impl ToSchema for MoveList {}
