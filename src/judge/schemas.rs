//! The schemas of the types that read and write themselves by hand.

use std::borrow::Cow;

use strum::VariantArray;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        ArrayBuilder, Object, ObjectBuilder, Ref, RefOr, Schema, Type,
        schema::{AnyOfBuilder, SchemaType},
    },
};

use crate::{
    engine::Player,
    notation::{Marks, MoveList, PlayerNumber, Word, WrittenBoard},
};

/// A boolean with one value, by which a client's types tell the cases of an answer apart.
pub fn always<const VALUE: bool>() -> Object {
    of_type(Type::Boolean).enum_values(Some([VALUE])).build()
}

fn of_type(schema_type: impl Into<SchemaType>) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(schema_type.into())
}

/// Its type is left open, since no generator can express so many.
impl PartialSchema for WrittenBoard {
    fn schema() -> RefOr<Schema> {
        of_type(SchemaType::AnyValue)
            .description(Some(
                "Rows, top first: lists of players with 0 for empty, as a game's `board` is, or strings such as \
                 `\"XO.\"`. Also flat cells, one string of rows, spaced rows, 1 and -1, whole floats, and any \
                 symbols that `marks` lists. Up to 1,000,000 cells, and 10,000 a side.",
            ))
            .into()
    }
}

impl ToSchema for WrittenBoard {
    fn name() -> Cow<'static, str> {
        "Board".into()
    }
}

impl PartialSchema for Marks {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new()
            .description(Some(
                "The symbols of `board`: the empty cell's, then each player's in order of play. They may also be \
                 numbers, booleans or null.",
            ))
            .items(of_type(Type::String))
            .max_items(Some(17))
            .into()
    }
}

impl ToSchema for Marks {}

impl PartialSchema for MoveList {
    fn schema() -> RefOr<Schema> {
        let pass = || Ref::from_schema_name("Pass");
        let or_pass = |stone: RefOr<Schema>| {
            ArrayBuilder::new().items(RefOr::T(Schema::AnyOf(
                AnyOfBuilder::new().item(stone).item(pass()).build(),
            )))
        };
        let entry = AnyOfBuilder::new()
            .item(Ref::from_schema_name("Move"))
            .item(ArrayBuilder::new().items(of_type(Type::Integer)))
            .item(of_type(Type::Integer))
            .item(pass());
        AnyOfBuilder::new()
            .item(ArrayBuilder::new().items(RefOr::T(Schema::AnyOf(entry.build()))))
            .item(of_type(Type::String))
            // Python's types take no list of one kind for a mixed one.
            .item(ArrayBuilder::new().items(Ref::from_schema_name("Move")))
            .item(ArrayBuilder::new().items(ArrayBuilder::new().items(of_type(Type::Integer))))
            .item(or_pass(Ref::from_schema_name("Move").into()))
            .item(or_pass(ArrayBuilder::new().items(of_type(Type::Integer)).into()))
            .description(Some(
                "A list of `{row, col, player}`, `[row, col]`, `[row, col, player]`, `\"pass\"` or, under gravity, columns. Or a \
                 string: column digits from 1 under gravity (`4453`), otherwise points with row 1 at the bottom (`h8i9`).",
            ))
            .into()
    }
}

impl ToSchema for MoveList {}

impl<T: VariantArray + Copy + Into<&'static str>> PartialSchema for Word<T> {
    fn schema() -> RefOr<Schema> {
        of_type(Type::String).enum_values(Some(Self::names())).into()
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> ToSchema for Word<T> {
    fn name() -> Cow<'static, str> {
        let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        // Generated clients know `OpeningRule` by its released name.
        name.trim_end_matches("Rule").into()
    }
}

impl PartialSchema for PlayerNumber {
    fn schema() -> RefOr<Schema> {
        of_type(Type::Integer)
            .description(Some("Players count from 1. Player 1 is X, A and Black, and moves first."))
            .minimum(Some(1))
            .maximum(Some(Player::MAX))
            .into()
    }
}

impl ToSchema for PlayerNumber {
    fn name() -> Cow<'static, str> {
        "Player".into()
    }
}
