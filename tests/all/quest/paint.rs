//! Strokes on the grid, and moving things.

use proptest::prelude::*;
use turnto::games::quest::format::Roster;
use turnto::games::quest::paint::{Shape, Thing};
use turnto::games::quest::{Cell, Tile};

use super::*;
use crate::support::seeded;

fn stroke(world: &World, shape: Shape, path: &[(i32, i32)], symbol: char) -> World {
    let path: Vec<_> = path.iter().map(|&(x, y)| Cell::new(x, y)).collect();
    world.painted(&shape.cells(world.grid(), &path), Tile::of(symbol))
}

#[test]
fn an_empty_template_is_painted_into_a_sound_quest() {
    let mut world = World::read(FILE, BLANK.into());
    for (shape, path, symbol) in [
        (Shape::Rectangle, &[(8, 4), (1, 1)][..], '#'),
        (Shape::Line, &[(4, 1), (9, 9), (4, 4)], '#'),
        (Shape::Pencil, &[(4, 2)], '0'),
        (Shape::Pencil, &[(3, 2)], '*'),
        (Shape::Pencil, &[(2, 2)], '*'),
        (Shape::Pencil, &[(2, 3)], 'a'),
        (Shape::Fill, &[(5, 2)], 'C'),
        (Shape::Pencil, &[(5, 2), (5, 3), (7, 3)], ' '),
    ] {
        world = stroke(&world, shape, path, symbol);
    }
    assert_eq!(rows(&world), "########/#* 0 CC#/#a #   #/########");
    assert_eq!(world.entries(Roster::Monsters)[0].name(), "Monster C");
    assert_eq!(world.partners(Cell::new(2, 3)), [Cell::new(4, 2)]);
    assert_eq!(codes(&open(&world.text)), [""; 0]);
}

#[test]
fn a_slanting_line_of_floor_can_be_walked() {
    let cells = Shape::Line.cells(&Default::default(), &[Cell::new(9, 2), Cell::new(2, 5)]);
    assert_eq!(cells.len(), 11);
    assert!(cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
}

#[test]
fn moving_rewrites_coordinates_in_each_record_s_own_order() {
    let world = World::read(FILE, furnished());
    let moved = |thing, x, y| world.moved(thing, Cell::new(x, y)).map(|world| world.text);
    let (gem, hall) = (Thing::Record(Roster::Objects, 0), Thing::Record(Roster::Rooms, 0));
    assert_eq!(moved(gem, 5, 2).unwrap(), furnished().replace("1ITEM\n3\n2", "1ITEM\n5\n2"));
    assert_eq!(moved(hall, 5, 2).unwrap(), furnished().replace("2  4", "2  5"));
    let rat = Thing::Symbol(Cell::new(6, 2));
    assert_eq!(moved(rat, 4, 2).unwrap(), furnished().replace("#*   A#", "#* A  #"));
    assert!(moved(gem, 1, 1).is_err() && moved(rat, 2, 2).is_err());
}

#[test]
fn a_door_moves_along_its_wall() {
    let world = World::read(FILE, map("#####/#*0 #/#a# #/#####", [""; 3]));
    let moved = world.moved(Thing::Symbol(Cell::new(3, 2)), Cell::new(3, 3));
    assert_eq!(rows(&moved.unwrap()), "#####/#*# #/#a0 #/#####");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn strokes_change_their_cells_and_nothing_else(
        strokes in prop::collection::vec((0..4usize, [(1..14, 1..9), (1..14, 1..9)], "[# 0a]"), 1..6),
    ) {
        let mut world = World::read(FILE, BLANK.into());
        for (shape, path, symbol) in strokes {
            let shape = [Shape::Pencil, Shape::Line, Shape::Rectangle, Shape::Fill][shape];
            let cells = shape.cells(world.grid(), &path.map(|(x, y)| Cell::new(x, y)));
            let tile = Tile::of(symbol.parse().unwrap());
            let after = world.painted(&cells, tile);
            for cell in (1..15).flat_map(|x| (1..10).map(move |y| Cell::new(x, y))) {
                let expected = if cells.contains(&cell) { tile } else { world.grid().tile(cell) };
                prop_assert_eq!(after.grid().tile(cell), expected);
            }
            prop_assert!(after.text.ends_with(BLANK));
            world = after;
        }
    }
}
