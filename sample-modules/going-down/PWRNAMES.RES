Orpheus
Inanna
Hercules
