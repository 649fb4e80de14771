//! A generated book that is tangled as printed ones are: hubs, shops, keys, gear, provisions and
//! potions. The benchmarks use it too.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const PLAYER: &str = "Skill 1d6+6 attack\nStamina 2d6+12 life\nLuck 1d6+6 luck\ngold 4\nPotion\n";
const RULES: &str = "counter Provisions 3 max 6\n\
    at will Eat: if Provisions >= 1: Provisions - 1; Stamina + 4\n\
    at will Drink: if item Potion: lose Potion; restore Stamina\n";

/// Each region has ten scenes and two things: a key for a gate further on, and a charm that
/// spares the player a wound later.
pub fn tangle(regions: usize, seed: u64) -> Vec<(String, String)> {
    let (mut dice, mut files) = (Pcg64Mcg::seed_from_u64(seed), Vec::new());
    let (mut items, mut rules) = ("Potion\n".to_owned(), RULES.to_owned());
    for region in 0..regions {
        let [hub, lair, hoard, shop, trap, pit, road, ford, gate, moat, next] =
            std::array::from_fn(|at| 10 * region + at + 1);
        let mut scene = |number: usize, events: &str, links: &str| {
            let parts = [("par", "A place."), ("evt", events), ("lnk", links)];
            files.extend(
                parts
                    .into_iter()
                    .filter(|(_, text)| !text.is_empty())
                    .map(|(part, text)| (format!("{number}.{part}"), format!("{text}\n"))),
            );
        };
        let mut earlier = |most: usize| region.saturating_sub(dice.random_range(0..=most));
        let (key, charm) = (earlier(3), earlier(5));
        let (price, wound) = (dice.random_range(2..=4), dice.random_range(3..=5));
        items += &format!("Key {region}\nCharm {region}\n");
        if region % 7 == 3 {
            rules += &format!("every fight: modifier 1 if item Charm {region}\n");
        }

        scene(
            hub,
            "",
            &format!(
                "once\n{lair}\nLair\nalways\n{shop}\nShop\nonce\n{trap}\nCrypt\nalways\n{road}\nRoad"
            ),
        );
        scene(lair, "", "fight");
        scene(hoard, &format!("find Key {region}\ngold + 1d6"), &format!("always\n{hub}\nBack"));
        let wares = format!(
            "once & gold >= {price}\n<stay>\nBuy the charm\nthen gold - {price}\nthen find Charm {region}\n\
    once & gold >= 2\n<stay>\nBuy food\nthen gold - 2\nthen Provisions + 1"
        );
        scene(shop, "", &format!("{wares}\nalways\n{hub}\nBack"));
        scene(
            trap,
            "",
            &format!("try Luck 2 costs 1\n{hub} {pit}\nCreep in\non success: find Charm {region}"),
        );
        scene(pit, "Stamina - 3", &format!("always\n{hub}\nClimb out"));
        scene(
            road,
            &format!("if not item Charm {charm}: Stamina - {wound}"),
            &format!("always\n{gate}\nThe gate\nalways\n{ford}\nThe ford"),
        );
        scene(ford, "Stamina - 2\nLuck + 1", &format!("always\n{gate}\nOn"));
        scene(gate, "", &format!("item Key {key}\n{next}\nUnlock it\nelse\n{moat}\nSwim"));
        // Only some gates can be got round.
        scene(
            moat,
            if region % 4 == 0 { "die" } else { "Stamina - 1d6" },
            &if region % 4 == 0 { String::new() } else { format!("always\n{next}\nOn") },
        );
        let (skill, life) = (dice.random_range(6..=9), dice.random_range(5..=9));
        files.push((
            format!("{lair}.fgt"),
            format!("Warden\n{life}\n{hoard}\n0\n0\n0\nskill {skill}\n"),
        ));
    }
    let last = 10 * regions + 1;
    let common = [
        ("player.dat", PLAYER),
        ("items.dat", &items),
        ("weapons.dat", ""),
        ("turnto.rules", &rules),
    ];
    files.extend(common.map(|(name, text)| (name.into(), text.into())));
    files.extend([
        (format!("{last}.par"), "Home.\n".into()),
        (format!("{last}.evt"), "win\n".into()),
    ]);
    files
}
