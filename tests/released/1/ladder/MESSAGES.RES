LANGUAGE: ENGLISH
~7The gate shuts behind you, ~f%s~7.\rThe only way out is ~cdown~7.
~e%s~7 has climbed out of the pit!
^Attack|^Beg for mercy|^Four whacks|^Lethal move (%d left)
