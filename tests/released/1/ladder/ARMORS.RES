No armour
Sackcloth
Boiled leather
Chain mail
Dragon hide
