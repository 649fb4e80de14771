@LEVEL1
Imp;0 0 0 0 0
Ghoul;1 0 0 0 1
@LEVEL2
Stoker;2 0 0 1 0
Two-armed Terror;1 1 0 0 1
@LEVEL3
Gaoler;2 0 0 1 1
DEATH MASTER KHALAL;3 0 0 1 1
