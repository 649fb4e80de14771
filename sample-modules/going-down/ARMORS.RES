Your own clothes
Thick foundation
Itchy cardigan
Padded shoulders
Teddy bear suit
Oven gloves
Waxed jacket
Fifteen-tog duvet
Thick skin
Pinstripe plate
Corporate veil
Golden parachute
