Bare hands
Thigh bone
Pitchfork
Cleaver
Branding iron
Flaming sword
Scythe
