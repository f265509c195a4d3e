metric =
    .metres = 📏 { $typed } m { $sign } { $used } ft
    .litres = 🪣 { $typed } l { $sign } { $used } gal
