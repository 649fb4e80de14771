LANGUAGE: ENGLISH
~7Welcome to Khalal's, ~f%s~7. Your custom is compulsory.
~e%s~7 has spoken to the manager, and is refunded ~aone life~7.
^Attack|^Beg for mercy|^Four whacks|^Lethal move (%d left)
~c%s~7 is barred. We do not take boulders back, sir.
~7Nobody walks in as ~d%s~7. Names like that are sold inside.
~c%s~7 asks whether you need any help.
~c%s~7 has been discontinued. ~e%d coins~7 roll out of the till.
~c%s~7 lets you go, for a restocking fee of ~e%d~7.
~c%s~7 regrets that it is against store policy.
~7The assistant can smell your ~e%d coins~7 from here.
~7First Aid staples ~a%d life~7 back on.
~aCorrect!~7 The customer survey pays ~e%d coins~7.
~cThe customer is not always right.~7 It was: ~f%s
~bDing.~7 Basement ~f%d~7. Mind the doors; they bite.
~dA loyalty reward for ~f%s~d!
~c%s~7 closes your account.\r~7Thank you for shopping at Khalal's.
