//! Renju's openings, against published counts and a search for symmetries by brute force.

use std::collections::BTreeSet;

use inarow::{
    engine::{Choice, Game, Opening, OpeningError, OpeningRule, Point, Preset, Step},
    notation::read_moves,
};

/// The rotations and reflections about the origin.
fn images(Point { row, col }: Point) -> [Point; 8] {
    [
        (row, col),
        (col, -row),
        (-row, -col),
        (-col, row),
        (row, -col),
        (col, row),
        (-row, col),
        (-col, -row),
    ]
    .map(|(row, col)| Point::new(row, col))
}

/// Visits each position of so many stones that the rule allows, where nobody swaps.
fn positions(
    game: &mut Game,
    opening: Opening,
    stones: usize,
    visit: &mut impl FnMut(&Game, Opening),
) {
    if game.moves().len() == stones {
        return visit(game, opening);
    }
    let colour = if game.moves().len().is_multiple_of(2) { Choice::Black } else { Choice::White };
    let opening = opening.choose(colour).unwrap_or(opening);
    for point in
        Vec::from_iter(game.open_points().filter(|&point| opening.check(game, point).is_ok()))
    {
        let mut next = opening;
        next.place();
        game.play(point).unwrap();
        positions(game, next, stones, visit);
        game.undo();
    }
}

#[test]
fn renju_has_twenty_six_openings() {
    for rule in
        [OpeningRule::Rif, OpeningRule::Yamaguchi, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10]
    {
        let mut openings = BTreeSet::new();
        positions(&mut Game::new(Preset::Renju.rules()), Opening::new(rule), 3, &mut |game, _| {
            let stones = Vec::from_iter(
                game.moves()
                    .iter()
                    .map(|at| images(Point::new(at.point.row - 7, at.point.col - 7))),
            );
            openings.insert(
                (0..8).map(|way| Vec::from_iter(stones.iter().map(|images| images[way]))).min(),
            );
        });
        assert_eq!(openings.len(), 26, "{rule:?}");
    }
}

/// The points that cannot be offered beside this one.
fn excluded(game: &Game, offer: Point) -> BTreeSet<Point> {
    let mut opening = Opening::new(OpeningRule::Rif);
    while opening.step() != Step::Offer {
        opening = opening.choose(Choice::White).unwrap_or(opening);
        opening.place();
    }
    let is_excluded = |&other: &Point| {
        matches!(opening.offer(game, &[offer, other]), Err(OpeningError::Symmetrical(..)))
    };
    game.open_points().filter(is_excluded).collect()
}

#[test]
fn the_table_of_symmetrical_offers_holds() {
    let read = |moves| read_moves(Preset::Renju.rules(), moves).unwrap();
    let points = |moves| BTreeSet::from_iter(read(moves).moves().iter().map(|stone| stone.point));
    for (stones, offer, others) in [
        ("h8 h9 h7 h6", "i8", "g8 i7 g7"),
        ("h8 h9 h10 h11", "g8", "i8"),
        ("h8 i9 i8 h9", "g8", "j8"),
        ("h8 i9 i7 h6", "g8", "j7"),
        ("h8 i9 j6 g9", "h9", ""),
    ] {
        assert_eq!(
            excluded(&read(stones), read(offer).moves()[0].point),
            points(others),
            "{stones}"
        );
    }
}

#[test]
fn symmetrical_offers_are_those_that_some_turn_and_shift_relate() {
    let (mut all, mut symmetrical) = (0, 0);
    let empty = &mut Game::new(Preset::Renju.rules());
    positions(empty, Opening::new(OpeningRule::Taraguchi10), 4, &mut |game, _| {
        let moved = |(way, down, right): (usize, i64, i64), point| {
            let image = images(point)[way];
            Point::new(image.row + down, image.col + right)
        };
        let maps = (0..8).flat_map(|way| {
            (-4..=18).flat_map(move |down| (-4..=18).map(move |right| (way, down, right)))
        });
        let keeps_stones = |&map: &_| {
            game.moves().iter().all(|at| game.at(moved(map, at.point)) == Some(at.player))
        };
        let maps = Vec::from_iter(maps.filter(keeps_stones));
        (all, symmetrical) = (all + 1, symmetrical + usize::from(maps.len() > 1));
        // Where only the identity keeps the stones, a sample of offers is enough.
        for offer in game.open_points().skip(all % 7).step_by(if maps.len() > 1 { 7 } else { 113 })
        {
            let images = maps.iter().map(|&map| moved(map, offer));
            let on_board = |point: &Point| {
                *point != offer && Preset::Renju.rules().size().unwrap().contains(*point)
            };
            assert_eq!(
                excluded(game, offer),
                images.filter(on_board).collect(),
                "{:?}",
                game.moves()
            );
        }
    });
    assert!(all == 8 * 23 * 46 && symmetrical > 100, "{all} {symmetrical}");
}
