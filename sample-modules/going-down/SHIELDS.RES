No shield
Paper bag
Hand mirror
Embroidery hoop
Toy drum
Wok
Wheelbarrow
Headboard
Closed sign
Small print
Plausible denial
Valid receipt
