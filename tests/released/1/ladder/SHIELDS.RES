No shield
Pot lid
Coffin lid
Iron grate
Obsidian shield
