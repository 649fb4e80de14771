Bare hands
Tester atomiser
Nail file
Knitting needle
Pinking shears
Skipping rope
Sharpened hobby horse
Rolling pin
Meat tenderiser
Electric carving knife
Garden rake
Hedge trimmer
Ride-on mower
Brass bedpost
Weighted bolster
Rejection stamp
Red tape garrotte
Guillotine (office)
Golden handshake
The Price Gun
The Last Straw
Lifetime Guarantee
