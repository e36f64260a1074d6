//! The parts of the OpenAPI document that the derives cannot write.

use std::{borrow::Cow, collections::BTreeMap};

use utoipa::{
    OpenApi, PartialSchema, ToSchema,
    openapi::{
        ArrayBuilder, Content, ObjectBuilder, OneOfBuilder, Ref, RefOr, ResponseBuilder, Schema,
        Type, schema::SchemaType,
    },
};
use utoipa_axum::router::UtoipaMethodRouter;

use super::{
    App,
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
)]
pub struct Document;

/// Adds to a route's description the problems that it can answer with.
pub fn refusing(mut route: UtoipaMethodRouter<App>, codes: &[&[Code]]) -> UtoipaMethodRouter<App> {
    for (path, item) in &mut route.1.paths {
        let mut by_status = BTreeMap::<_, Vec<_>>::new();
        for code in codes.concat() {
            by_status.entry(code.status(path.contains("{id}"))).or_default().push(code.name());
        }
        for operation in [&mut item.get, &mut item.post, &mut item.delete].into_iter().flatten() {
            for (status, names) in &by_status {
                let response = ResponseBuilder::new()
                    .description(format!("`{}`", names.join("`, `")))
                    .content(
                        problem::MEDIA_TYPE,
                        Content::new(Some(Ref::from_schema_name("Problem"))),
                    );
                operation.responses.responses.insert(status.as_str().to_owned(), response.into());
            }
        }
    }
    route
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
