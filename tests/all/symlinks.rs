//! Nothing leaves through a symbolic link unannounced.

use std::fs;
use std::os::unix::fs::symlink;

use crate::cli::run;
use crate::disk::folder;
use crate::support::CLASSIC_PLAYER;

#[test]
fn used_links_go_with_a_notice_and_unused_ones_stay() {
    let place = folder(&[
        ("shared.txt", "A shared ending."),
        ("secret.txt", "A password."),
        ("book/player.dat", CLASSIC_PLAYER),
        ("book/items.dat", ""),
        ("book/weapons.dat", ""),
        ("book/1.par", "Turn to 2."),
        ("book/1.lnk", "always\n2\nOn\n"),
        ("book/2.evt", "win"),
        ("book/9.evt", "win"),
    ]);
    for (link, to) in [
        ("2.par", "shared.txt"),
        ("9.par", "secret.txt"),
        ("1.fgt", "secret.txt"),
        ("x.png", "secret.txt"),
    ] {
        symlink(place.path().join(to), place.path().join("book").join(link)).unwrap();
    }
    let read = |name| fs::read_to_string(place.path().join(name)).unwrap();
    for (to, flag) in
        [("out.txt", ""), ("out.twee", ""), ("out.dot", ""), ("out.html", " --report")]
    {
        let ran = run(&place, &format!("export book --force --to {to}{flag}"));
        assert!(
            ran.err.contains("2.par is a link to")
                && ran.err.contains("shared.txt, whose contents are included")
        );
        assert!(!read(to).contains("password"), "{to}");
    }
    assert!(read("out.txt").contains("A shared ending."));

    let ran = run(&place, "pack book --to out.zip --format json");
    assert_eq!(ran.json()["notices"].as_array().unwrap().len(), 4);
    let zip = zip::ZipArchive::new(fs::File::open(place.path().join("out.zip")).unwrap()).unwrap();
    let has = |name| zip.index_for_name(name).is_some();
    assert_eq!(["2.par", "9.par", "1.fgt", "x.png"].map(has), [true, false, false, false]);
}
