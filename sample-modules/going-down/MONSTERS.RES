Spritzing Imp;1 0 0 0 0
Sample Pusher;0 0 0 1 0
Countess of Cold Cream;2 0 0 0 1
@LEVEL1
Moth the Size of a Door;0 0 0 0 2
Tailor's Dummy;3 0 0 2 0
Three Fates (Part-Time);4 3 3 0 2
@LEVEL2
Clockwork Drummer;5 0 0 4 0
Bear With One Eye;5 0 0 0 4
Unattended Child;6 5 0 3 3
@LEVEL3
Demonstration Chef;7 0 0 5 3
Self-Cleaning Oven;8 0 0 0 5
Octopus of Utensils;9 8 7 5 0
@LEVEL4
Gnome, Reduced to Clear;10 0 0 6 0
Topiary Minotaur;11 10 0 0 6
The Grim Mower;12 11 0 6 6
@LEVEL5
Thing Under Display Bed;13 0 0 0 7
Sleep Consultant;14 0 0 7 7
Four-Poster Nightmare;14 13 13 7 7
@LEVEL6
The Queue;15 0 0 0 8
Trainee Supervisor;16 15 0 8 8
Cerberus, Ticket 3;16 16 16 8 8
@LEVEL7
Personal Assistant;17 0 0 9 9
The Auditors;18 17 0 9 9
DEATH MASTER KHALAL;19 18 17 10 10
@LEVEL8
