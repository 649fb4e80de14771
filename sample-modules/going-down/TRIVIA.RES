How many heads does Cerberus usually have?
^Three|^One|^Five|^Nine
Who ferries the Greek dead, for the price of one coin?
^Hermes|^Charon|^Minos|^Atlas
Brimstone is an old name for which element?
^Carbon|^Lead|^Sulphur|^Phosphorus
Which fruit tied Persephone to the underworld?
^Apple|^Fig|^Quince|^Pomegranate
Who guides Dante through the Inferno?
^Virgil|^Homer|^Ovid|^Plato
How many circles has Dante's Hell?
^Seven|^Nine|^Three|^Forty
In Egypt, a dead person's heart was weighed against what?
^Coin|^Brick|^Feather|^Scarab
A drink from which river makes the dead forget?
^Styx|^Acheron|^Tiber|^Lethe
What must Sisyphus push uphill for ever?
^Boulder|^Trolley|^Wheel|^Millstone
What was Orpheus told not to do\ron his way out of the underworld?
^Sing|^Look back|^Eat|^Run
Which Sumerian goddess gave up one possession\rat each of seven gates on her way down?
^Freya|^Bastet|^Inanna|^Hecate
What lies at the very bottom of Dante's Hell?
^Fire|^Sand|^Mud|^Ice
Which poet named Hell's capital Pandemonium?
^Milton|^Blake|^Keats|^Donne
Whose bargain with Mephistopheles had no returns policy?
^Hamlet|^Faust|^Quixote|^Gulliver
Which god of the dead has a jackal's head?
^Horus|^Thoth|^Anubis|^Sobek
Who stands in water that he can never drink?
^Ixion|^Midas|^Narcissus|^Tantalus
Which Norse hound guards the way to Hel?
^Garm|^Sleipnir|^Hugin|^Ratatosk
What does 'caveat emptor' tell the buyer to do?
^Pay first|^Beware|^Haggle|^Queue
Whose safety brake made lifts fit for passengers?
^Edison|^Bell|^Otis|^Watt
What did the Romans call Hades?
^Saturn|^Vulcan|^Janus|^Pluto
