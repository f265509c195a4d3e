# These are read back as places. `up` and `down` count flights from the ground; the rest go by number.
storey = floor { $number }
    .up0 = ground floor
    .up1 = upstairs
    .down1 = cellar
    .roof = roof
# These follow a square or a room.
on-storey = floor { $number }
    .up0 = ground floor
    .up1 = upstairs
    .down1 = cellar
