How many heads has Cerberus?
^Three|^One|^Seven|^Nine
Who rows the dead across the river?
^Hermes|^Charon|^Minos|^Orpheus
What is brimstone called today?
^Coal|^Flint|^Sulphur|^Pumice
Who guides Dante through Hell?
^Homer|^Ovid|^Plato|^Virgil
